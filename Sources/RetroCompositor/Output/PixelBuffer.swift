import CRetroSpans
import RetroLayers

/// Memory that a frame is copied into: rows from the top, `stride` bytes apart, with pixels in `format`.
package struct PixelBuffer {
  /// The properties that identify a buffer from one frame to the next.
  struct Layout: Equatable {
    let address: UnsafeMutableRawPointer?
    let stride: Int
    let format: PixelFormat
    let bounds: PixelRect
  }

  private let bytes: UnsafeMutableRawBufferPointer
  package let stride: Int
  package let format: PixelFormat

  package init(_ bytes: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat) {
    self.bytes = bytes
    self.stride = stride
    self.format = format
  }

  func layout(for bounds: PixelRect) -> Layout {
    Layout(address: bytes.baseAddress, stride: stride, format: format, bounds: bounds)
  }

  /// The pixel that starts at this byte.
  func pixel(at offset: Int) -> UInt32 {
    format == .rgb565
      ? UInt32(bytes.loadUnaligned(fromByteOffset: offset, as: UInt16.self))
      : bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
  }

  func checkRoom(for frame: PixelRect) throws {
    let rowBytes = frame.width * format.bytesPerPixel
    guard stride >= rowBytes, stride <= 1 << 40 else {
      throw RetroBarError(
        "a stride of \(stride) bytes does not fit a row of \(frame.width) \(format.rawValue) pixels, which needs \(rowBytes)"
      )
    }
    let needed = stride * (frame.height - 1) + rowBytes
    guard bytes.count >= needed else {
      throw RetroBarError(
        "the buffer is too short: \(frame.width) × \(frame.height) pixels need \(needed) bytes, not \(bytes.count)")
    }
  }

  func copy(_ area: PixelRect, from surface: Surface) {
    guard let start = bytes.baseAddress else { return }
    guard format != .bgraPremultiplied else {
      let rows: retro_rows = retro_rows(first: start + area.y * stride + 4 * area.x, stride: stride)
      return retro_copy(rows, surface.words(x: area.x, y: area.y), surface.stride, 4 * area.width, area.height)
    }
    for y in area.y..<area.maxY {
      format.convert(
        surface.words(x: area.x, y: y), count: area.width, x: area.x, y: y,
        to: start + y * stride + area.x * format.bytesPerPixel)
    }
  }
}
