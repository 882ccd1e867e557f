import RetroLayers

/// Tracks the contents of a host's buffer, so that only the changed pixels need to be copied into it.
struct HostBuffer {
  /// One pixel of the buffer, as it was written.
  private struct Sample {
    var offset: Int = 0
    var pixel: UInt32 = 0
  }

  private var layout: PixelBuffer.Layout?
  /// The pixels in which the buffer differs from the frame that was rendered last.
  var stale: PixelRect = .zero
  /// Two pixels of different colours, if the frame has any. If the host clears the buffer to any colour, at least one
  /// of the two changes, which `isIntact` detects.
  private var samples: (Sample, Sample) = (Sample(), Sample())

  /// Whether `buffer` still holds what was last written. A new array can have the address of one that was freed.
  func isIntact(_ buffer: PixelBuffer, for bounds: PixelRect) -> Bool {
    layout == buffer.layout(for: bounds) && buffer.pixel(at: samples.0.offset) == samples.0.pixel
      && buffer.pixel(at: samples.1.offset) == samples.1.pixel
  }

  /// Copies the out-of-date part of the buffer from the frame on `surface`, and returns that area.
  mutating func update(_ buffer: PixelBuffer, from surface: Surface) -> PixelRect {
    let bounds: PixelRect = surface.rect
    let area: PixelRect = isIntact(buffer, for: bounds) ? stale.intersection(bounds) : bounds
    buffer.copy(area, from: surface)
    if layout != buffer.layout(for: bounds) { self = HostBuffer() }
    layout = buffer.layout(for: bounds)
    stale = .zero
    if !area.isEmpty { takeSamples(of: buffer, within: bounds) }
    return area
  }

  private mutating func takeSamples(of buffer: PixelBuffer, within bounds: PixelRect) {
    samples.0.pixel = buffer.pixel(at: samples.0.offset)
    samples.1.pixel = buffer.pixel(at: samples.1.offset)
    guard samples.0.pixel == samples.1.pixel else { return }
    // The middle row is the likeliest to have another colour.
    for row in bounds.height / 2..<bounds.height / 2 + bounds.height {
      for column in 0..<bounds.width {
        let offset: Int = row % bounds.height * buffer.stride + column * buffer.format.bytesPerPixel
        samples.1 = Sample(offset: offset, pixel: buffer.pixel(at: offset))
        if samples.1.pixel != samples.0.pixel { return }
      }
    }
  }
}
