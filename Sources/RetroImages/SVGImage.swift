import Dispatch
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

  /// The checksums of documents that were given up, so that reading one again does not take another thread.
  private static let stuck: Locked<Set<UInt64>> = Locked([])

  /// Its width and height in CSS pixels, which need not be whole.
  package let size: SIMD2<Double>
  private let document: Object
  /// librsvg allows one thread at a time on a document.
  private let queue: DispatchQueue = DispatchQueue(label: "librsvg")
  private let checksum: UInt64

  package init(_ bytes: [UInt8]) throws {
    let rsvg: OptionalLibrary = Self.rsvg
    try rsvg.check(neededAs: "an SVG file needs")
    try Self.checkHasNoLinkedPicture(String(decoding: bytes, as: UTF8.self))
    let open = try rsvg.function(
      "rsvg_handle_new_from_data", (@convention(c) (UnsafePointer<UInt8>, Int, ErrorSlot) -> Object).self)
    func damage(_ reason: String) -> String { "not a readable SVG (\(reason)); export it again" }
    let document: Object = try rsvg.checked(damage) { open(bytes + [0], bytes.count, $0) }
    do {
      size = try Self.size(of: document)
    } catch {
      rsvg.release(document)
      throw error
    }
    self.document = document
    checksum = bytes.checksum
  }

  deinit { Self.rsvg.release(document) }

  /// Its size, to the nearest pixel.
  package var bounds: PixelRect {
    PixelRect(x: 0, y: 0, width: max(Int(size.x.rounded()), 1), height: max(Int(size.y.rounded()), 1))
  }

  /// Draws it at its ``size`` in a Cairo context, which `owner` keeps alive.
  ///
  /// A small file can ask for endless work, and librsvg cannot be stopped. So it draws on another thread, which is left
  /// behind if it takes too long.
  package func draw(in context: OpaquePointer, ownedBy owner: AnyObject, within seconds: Double = Limits.svgSeconds)
    throws
  {
    let render = try Self.rsvg.function(
      "rsvg_handle_render_document",
      (@convention(c) (Object, OpaquePointer, UnsafePointer<Double>, ErrorSlot) -> Int32).self)
    let failure: Locked<(any Error)?> = Locked(nil)
    let work: DispatchWorkItem = DispatchWorkItem {
      func reason(_ cause: String) -> String { "the SVG cannot be drawn (\(cause)); simplify it" }
      defer { withExtendedLifetime(owner) {} }
      do {
        _ = try Self.rsvg.checked(reason) { render(self.document, context, [0, 0, self.size.x, self.size.y], $0) }
      } catch {
        failure.withLock { $0 = error }
      }
    }
    let isStuck: Bool = Self.stuck.withLock { $0.contains(checksum) }
    if !isStuck { queue.async(execute: work) }
    guard !isStuck, work.wait(timeout: .now() + seconds) == .success else {
      Self.stuck.withLock { _ = $0.insert(checksum) }
      throw RetroBarError("the SVG is past the limit of \(seconds.plain) seconds to draw; simplify its filters")
    }
    if let error = failure.withLock({ $0 }) { throw error }
  }

  /// librsvg would leave such a picture out, and say nothing.
  private static func checkHasNoLinkedPicture(_ text: String) throws {
    for tag in text.utf8.split(separator: UInt8(ascii: "<")) where tag.starts(with: "image".utf8) {
      guard let attribute = tag.firstRange(of: "href=".utf8),
        !tag[attribute.upperBound...].dropFirst().drop(while: { $0 <= 32 }).starts(with: "data:".utf8)
      else { continue }
      throw RetroBarError(
        "the SVG links to a picture, and may load no other file; export it with its pictures embedded")
    }
  }

  private static func size(of document: Object) throws -> SIMD2<Double> {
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
    return SIMD2(width, height)
  }
}
