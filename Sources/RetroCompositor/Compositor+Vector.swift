import CCairo
import RetroLayers

package enum VectorFormat {
  case svg, pdf
}

extension Compositor {
  /// An SVG or PDF file of the frame's size in pixels, in which only blurs and images are not paths.
  package func document(of composition: Composition, format: VectorFormat) throws -> [UInt8] {
    var output: [UInt8] = []
    try withUnsafeMutablePointer(to: &output) { output in
      let append: cairo_write_func_t = { output, data, count in
        output?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(start: data, count: Int(count))
        return CAIRO_STATUS_SUCCESS
      }
      let (width, height) = (Double(composition.pixelWidth), Double(composition.pixelHeight))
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
      cairo_scale(context, composition.scale, composition.scale)
      let viewport = Viewport(composition, clip: composition.bounds, workspace: workspace)
      try PathPainter(context: context, viewport: viewport).paint(composition.drawing)
      cairo_surface_finish(surface)
      try check(cairo_surface_status(surface))
    }
    return format == .svg ? Self.renumberingSurfaces(in: output) : output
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
