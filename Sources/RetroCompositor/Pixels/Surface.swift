import CRetroCairo
import CRetroSpans
import RetroLayers
import RetroPlatform

/// A rectangle of pixels, addressed in frame coordinates and stored row by row from the top, `stride` bytes apart.
///
/// A Cairo surface and context for the same memory are created on first use.
final class Surface {
  enum Format {
    /// Premultiplied colour, one word a pixel.
    case color
    /// One byte of coverage a pixel.
    case alpha

    var bytesPerPixel: Int { self == .color ? 4 : 1 }
  }

  let format: Format
  /// The part of the frame that the surface holds. The rectangle can move but not change its size.
  private(set) var rect: PixelRect
  /// The bytes from one row to the next.
  let stride: Int
  private let data: UnsafeMutableRawPointer
  /// The image that owns the pixels, if this surface is only a view of them.
  private let owner: PremultipliedImage?
  private var cairo: (handle: OpaquePointer, context: OpaquePointer)?

  /// The pixels start out transparent. The padding after them, which the kernels may read, is zeroed too.
  init(_ format: Format, rect: PixelRect) throws {
    stride = (rect.width * format.bytesPerPixel + 3) & ~3
    guard let data = calloc(stride * rect.height + retro_slack, 1) else {
      throw RetroBarError("out of memory for \(rect.width) × \(rect.height) pixels; lower the size or the scale")
    }
    self.data = data
    self.format = format
    self.rect = rect
    owner = nil
  }

  /// A view of a part of an image, with its top left corner at the origin.
  init(_ image: PremultipliedImage, crop: PixelRect) {
    format = .color
    stride = 4 * image.width
    owner = image
    data = UnsafeMutableRawPointer(image.words + (crop.y * image.width + crop.x))
    rect = PixelRect(x: 0, y: 0, width: crop.width, height: crop.height)
  }

  deinit {
    if let cairo {
      cairo_destroy(cairo.context)
      // Finishing makes any vector surface that still refers to these pixels take its own copy.
      cairo_surface_finish(cairo.handle)
      cairo_surface_destroy(cairo.handle)
    }
    if owner == nil { free(data) }
  }

  var byteCount: Int { stride * rect.height }
  var handle: OpaquePointer { opened().handle }
  var context: OpaquePointer { opened().context }

  /// Call this before writing pixels that a host's surface may hold a snapshot of.
  func flush() {
    if let cairo { cairo_surface_flush(cairo.handle) }
  }

  func move(to place: PixelRect) {
    rect.x = place.x
    rect.y = place.y
  }

  func address(x: Int, y: Int) -> UnsafeMutableRawPointer {
    data + ((y &- rect.y) &* stride &+ (x &- rect.x) &* format.bytesPerPixel)
  }

  func words(x: Int, y: Int) -> UnsafeMutablePointer<UInt32> {
    address(x: x, y: y).assumingMemoryBound(to: UInt32.self)
  }

  func bytes(x: Int, y: Int) -> UnsafeMutablePointer<UInt8> { address(x: x, y: y).assumingMemoryBound(to: UInt8.self) }

  func clear(_ area: PixelRect) {
    let first = address(x: area.x, y: area.y)
    let count = area.width &* format.bytesPerPixel
    for row in 0..<area.height { memset(first + row &* stride, 0, count) }
  }

  /// Composites a pixel-aligned surface over `area`. Each result depends only on the pixels at the same position, so
  /// painting part of a frame gives the same bytes as painting all of it.
  func composite(_ source: Surface, through mask: Surface? = nil, opacity: Double = 1, in area: PixelRect) throws {
    let context = context
    cairo_reset_clip(context)
    cairo_rectangle(context, Double(area.x - rect.x), Double(area.y - rect.y), Double(area.width), Double(area.height))
    cairo_clip(context)
    cairo_set_source_surface(context, source.handle, Double(source.rect.x - rect.x), Double(source.rect.y - rect.y))
    if let mask {
      cairo_mask_surface(context, mask.handle, Double(mask.rect.x - rect.x), Double(mask.rect.y - rect.y))
    } else {
      cairo_paint_with_alpha(context, (opacity * 255).rounded() / 255)
    }
    try check(cairo_status(context))
  }

  private func opened() -> (handle: OpaquePointer, context: OpaquePointer) {
    if let cairo { return cairo }
    let handle: OpaquePointer = cairo_image_surface_create_for_data(
      data.assumingMemoryBound(to: UInt8.self), format == .color ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_A8,
      Int32(rect.width), Int32(rect.height), Int32(stride))
    let made: (OpaquePointer, OpaquePointer) = (handle, cairo_create(handle))
    cairo = made
    return made
  }
}

func check(_ status: cairo_status_t) throws {
  guard status != CAIRO_STATUS_SUCCESS else { return }
  throw RetroBarError("Cairo failed: \(String(cString: cairo_status_to_string(status)))")
}
