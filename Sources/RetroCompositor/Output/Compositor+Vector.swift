import CRetroCairo
import RetroLayers

package enum VectorFormat {
  case svg, pdf
}

extension Compositor {
  /// Returns an SVG or PDF file of the frame's size in pixels, using paths wherever possible.
  package func document(of composition: Composition, format: VectorFormat, onNotice: (String) -> Void = { _ in }) throws
    -> [UInt8]
  {
    let raster = composition.raster
    var output: [UInt8] = []
    var hardImages: Set<PixelRect> = []
    try withUnsafeMutablePointer(to: &output) { output in
      let append: cairo_write_func_t = { output, data, count in
        output?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(start: data, count: Int(count))
        return CAIRO_STATUS_SUCCESS
      }
      let width = Double(raster.finishedBounds.width)
      let height = Double(raster.finishedBounds.height)
      let surface: OpaquePointer?
      switch format {
      case .svg:
        surface = cairo_svg_surface_create_for_stream(append, output, width, height)
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX)
      case .pdf:
        surface = cairo_pdf_surface_create_for_stream(append, output, width, height)
        // Otherwise Cairo writes the present time, and no two files are alike.
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z")
      }
      defer { cairo_surface_destroy(surface) }
      guard let context = cairo_create(surface) else { return }
      defer { cairo_destroy(context) }
      var painter = PathPainter(context: context, viewport: Viewport(raster, workspace: workspace), renderer: renderer)
      painter.onHardImage = { hardImages.insert($0) }
      if raster.isPixelArt {
        painter.paint(try take(composition).pixels, isSmooth: false)
      } else {
        cairo_scale(context, raster.scale, raster.scale)
        if let need = try painter.paintFrame(composition.drawing) {
          onNotice(
            "the scene's \(need.rawValue) would take too much memory as separate images, so the file holds one image; "
              + "use fewer to keep its paths")
        }
      }
      cairo_surface_finish(surface)
      try check(cairo_surface_status(surface))
    }
    guard format == .svg else { return output }
    var svg = CairoSVG(output)
    svg.renumberSurfaces()
    svg.keepHard(imagesOfSizes: hardImages)
    svg.moveClipRulesToTheirPaths()
    svg.widenMasks()
    return svg.bytes
  }
}
