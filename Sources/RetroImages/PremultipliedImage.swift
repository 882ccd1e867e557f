/// An immutable picture in Cairo's format: one premultiplied word a pixel, blue in the lowest byte, with no row
/// padding.
package final class PremultipliedImage: @unchecked Sendable {
  package let words: UnsafeMutablePointer<UInt32>
  package let width: Int

  package init(_ bitmap: Bitmap) {
    let words = UnsafeMutablePointer<UInt32>.allocate(capacity: bitmap.bounds.area)
    bitmap.withWords { pixels in
      for (index, pixel) in pixels.enumerated() {
        func scaled(_ shift: UInt32) -> UInt32 { ((pixel >> shift & 255) * (pixel >> 24) + 127) / 255 }
        words[index] = pixel & 0xFF00_0000 | scaled(0) << 16 | scaled(8) << 8 | scaled(16)
      }
    }
    self.words = words
    width = bitmap.width
  }

  deinit { words.deallocate() }
}
