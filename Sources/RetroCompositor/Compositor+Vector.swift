import CCairo
import RetroLayers

package enum VectorFormat {
  case svg, pdf
}

extension Compositor {
  /// An SVG or PDF file of the frame's size in pixels, in which all that can be is paths.
  package func document(of composition: Composition, format: VectorFormat, onNotice: (String) -> Void = { _ in }) throws
    -> [UInt8]
  {
    let raster = composition.raster
    var (output, hardImages): ([UInt8], Set<String>) = ([], [])
    try withUnsafeMutablePointer(to: &output) { output in
      let append: cairo_write_func_t = { output, data, count in
        output?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(start: data, count: Int(count))
        return CAIRO_STATUS_SUCCESS
      }
      let (width, height) = (Double(raster.finishedBounds.width), Double(raster.finishedBounds.height))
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
      var painter = PathPainter(context: context, viewport: Viewport(raster, workspace: workspace))
      painter.onHardImage = { hardImages.insert(" width=\"\($0.width)\" height=\"\($0.height)\"") }
      if raster.isPixelArt {
        painter.paint(try take(composition).pixels, isSmooth: false)
      } else {
        cairo_scale(context, raster.scale, raster.scale)
        if try !painter.paintFrame(composition.drawing) {
          onNotice(
            "the scene's blurs would take too much memory apart, so the file holds one image; use fewer to keep its paths"
          )
        }
      }
      cairo_surface_finish(surface)
      try check(cairo_surface_status(surface))
    }
    return format == .svg ? Self.marking(hardImages, in: Self.renumberingSurfaces(in: output)) : output
  }

  /// Asks viewers not to smooth the images of these sizes when they enlarge them.
  private static func marking(_ sizes: Set<String>, in svg: [UInt8]) -> [UInt8] {
    let tags = svg.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false).map {
      tag -> ArraySlice<UInt8> in
      guard tag.starts(with: "image ".utf8), case let start = String(decoding: tag.prefix(120), as: UTF8.self),
        sizes.contains(where: { start.contains($0) })
      else { return tag }
      return Array("image image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\"".utf8)
        + tag.dropFirst(5)
    }
    return Array(tags.joined(separator: [UInt8(ascii: "<")]))
  }

  /// Cairo names surfaces by a counter of the whole process, so the same picture would give other bytes each time.
  private static func renumberingSurfaces(in svg: [UInt8]) -> [UInt8] {
    let (quote, digits) = (UInt8(ascii: "\""), UInt8(ascii: "0")...UInt8(ascii: "9"))
    var numbers: [ArraySlice<UInt8>: Int] = [:]
    let pieces = svg.split(separator: quote, omittingEmptySubsequences: false).map { piece -> ArraySlice<UInt8> in
      let name = piece.drop { $0 == UInt8(ascii: "#") }
      guard ["surface", "image", "source-"].contains(where: { name.starts(with: $0.utf8) }),
        let start = name.firstIndex(where: digits.contains), name[start...].allSatisfy(digits.contains)
      else { return piece }
      let number = numbers[name] ?? numbers.count
      numbers[name] = number
      return piece[..<start] + String(number).utf8
    }
    return Array(pieces.joined(separator: [quote]))
  }
}
