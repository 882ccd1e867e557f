import CCairo
import RetroLayers
import RetroPlatform

/// Pixels that Cairo composites. They are addressed by their place in the frame, which `origin` sets.
final class Surface {
  enum Format {
    /// Premultiplied colour, one word a pixel.
    case color
    /// One byte of coverage a pixel.
    case alpha

    var bytesPerPixel: Int { self == .color ? 4 : 1 }
  }

  enum Source {
    /// One premultiplied pixel.
    case color(UInt32)
    case surface(Surface)
  }

  let handle: OpaquePointer
  let context: OpaquePointer
  let format: Format
  /// The part of the frame that the pixels stand for. It can move but not change its size.
  private(set) var rect: PixelRect
  private let data: UnsafeMutableRawPointer
  private let stride: Int

  /// The pixels start out undefined.
  init(_ format: Format, rect: PixelRect) throws {
    stride = (rect.width * format.bytesPerPixel + 15) & ~15
    guard let data = malloc(max(stride * rect.height, 1)) else {
      throw RetroBarError("out of memory for \(rect.width) × \(rect.height) pixels; lower the size or the scale")
    }
    self.data = data
    self.format = format
    self.rect = rect
    handle = cairo_image_surface_create_for_data(
      data.assumingMemoryBound(to: UInt8.self), format == .color ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_A8,
      Int32(rect.width), Int32(rect.height), Int32(stride))
    context = cairo_create(handle)
    try check(cairo_status(context))
  }

  deinit {
    cairo_destroy(context)
    // Finishing makes any vector surface that still refers to these pixels take its own copy.
    cairo_surface_finish(handle)
    cairo_surface_destroy(handle)
    free(data)
  }

  var byteCount: Int { stride * rect.height }

  func move(to place: PixelRect) {
    (rect.x, rect.y) = (place.x, place.y)
  }

  func address(x: Int, y: Int) -> UnsafeMutableRawPointer {
    data + ((y &- rect.y) &* stride &+ (x &- rect.x) &* format.bytesPerPixel)
  }

  func words(x: Int, y: Int) -> UnsafeMutablePointer<UInt32> {
    address(x: x, y: y).assumingMemoryBound(to: UInt32.self)
  }

  func bytes(x: Int, y: Int) -> UnsafeMutablePointer<UInt8> { address(x: x, y: y).assumingMemoryBound(to: UInt8.self) }

  func clear(_ area: PixelRect) {
    for y in area.y..<area.maxY { memset(address(x: area.x, y: y), 0, area.width * format.bytesPerPixel) }
  }

  func copy(_ area: PixelRect, from source: Surface) {
    for y in area.y..<area.maxY {
      memcpy(address(x: area.x, y: y), source.address(x: area.x, y: y), area.width * format.bytesPerPixel)
    }
  }

  /// Composites whole pixels onto whole pixels. Each depends only on those at its own place, so painting a part of
  /// a frame gives the same bytes as painting all of it.
  func composite(
    _ source: Source, through mask: Surface? = nil, opacity: Double = 1,
    using blend: cairo_operator_t = CAIRO_OPERATOR_OVER,
    in area: PixelRect
  ) throws {
    cairo_reset_clip(context)
    cairo_rectangle(context, Double(area.x - rect.x), Double(area.y - rect.y), Double(area.width), Double(area.height))
    cairo_clip(context)
    cairo_set_operator(context, blend)
    switch source {
    case .color(let pixel):
      let color = Color(pixel: pixel)
      cairo_set_source_rgba(context, color.red, color.green, color.blue, color.alpha)
    case .surface(let other):
      cairo_set_source_surface(context, other.handle, Double(other.rect.x - rect.x), Double(other.rect.y - rect.y))
    }
    if let mask {
      cairo_mask_surface(context, mask.handle, Double(mask.rect.x - rect.x), Double(mask.rect.y - rect.y))
    } else {
      cairo_paint_with_alpha(context, (opacity * 255).rounded() / 255)
    }
    try check(cairo_status(context))
  }
}

func check(_ status: cairo_status_t) throws {
  guard status != CAIRO_STATUS_SUCCESS else { return }
  throw RetroBarError("Cairo failed: \(String(cString: cairo_status_to_string(status)))")
}
