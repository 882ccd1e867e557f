import RetroSupport

/// An SVG document, which librsvg parses and draws.
///
/// librsvg is given no address for the document. It then loads nothing that the document refers to, except `data:`.
package final class SVGImage: @unchecked Sendable {
  private typealias Object = OptionalLibrary.Object
  private typealias ErrorSlot = OptionalLibrary.ErrorSlot
  private typealias Numbers = UnsafeMutablePointer<Double>

  private static let rsvg: OptionalLibrary = OptionalLibrary(
    "librsvg", file: "librsvg-2", version: 2, variable: "RETROBAR_RSVG", debian: "librsvg2-2", homebrew: "librsvg")

  /// Its size, to the nearest CSS pixel.
  package let bounds: PixelRect
  /// librsvg allows one thread at a time on a document.
  private let handle: Locked<Object>

  package init(_ bytes: [UInt8]) throws {
    let rsvg: OptionalLibrary = Self.rsvg
    try rsvg.check(neededAs: "an SVG file needs")
    let open = try rsvg.function(
      "rsvg_handle_new_from_data", (@convention(c) (UnsafePointer<UInt8>, Int, ErrorSlot) -> Object).self)
    func damage(_ reason: String) -> String { "not a readable SVG (\(reason)); export it again" }
    let document: Object = try rsvg.checked(damage) { open(bytes + [0], bytes.count, $0) }
    do {
      bounds = try Self.bounds(of: document)
    } catch {
      rsvg.release(document)
      throw error
    }
    handle = Locked(document)
  }

  deinit { handle.withLock { Self.rsvg.release($0) } }

  /// Draws it over its ``bounds`` in a Cairo context.
  package func draw(in context: OpaquePointer) throws {
    let render = try Self.rsvg.function(
      "rsvg_handle_render_document",
      (@convention(c) (Object, OpaquePointer, UnsafePointer<Double>, ErrorSlot) -> Int32).self)
    let viewport: [Double] = [0, 0, Double(bounds.width), Double(bounds.height)]
    func failure(_ reason: String) -> String { "the SVG cannot be drawn (\(reason)); simplify it" }
    _ = try handle.withLock { document in try Self.rsvg.checked(failure) { render(document, context, viewport, $0) } }
  }

  private static func bounds(of document: Object) throws -> PixelRect {
    try rsvg.function("rsvg_handle_set_dpi", (@convention(c) (Object, Double) -> Void).self)(document, 96)
    var width: Double = 0
    var height: Double = 0
    let getSize = try rsvg.function(
      "rsvg_handle_get_intrinsic_size_in_pixels", (@convention(c) (Object, Numbers, Numbers) -> Int32).self)
    if getSize(document, &width, &height) == 0 {
      var viewBox: [Double] = [0, 0, 0, 0]
      try rsvg.function(
        "rsvg_handle_get_intrinsic_dimensions",
        (@convention(c) (Object, Object, Object, Object, Object, Object, Numbers) -> Void).self)(
          document, nil, nil, nil, nil, nil, &viewBox)
      (width, height) = (viewBox[2], viewBox[3])
    }
    guard width > 0, height > 0 else {
      throw RetroBarError("the SVG has no size; give it a viewBox, or a width and a height")
    }
    try Limits.checkPicture(
      "an image", width: width, height: height, squareSide: Limits.pageSide, advice: "use a smaller one")
    return PixelRect(x: 0, y: 0, width: max(Int(width.rounded()), 1), height: max(Int(height.rounded()), 1))
  }
}
