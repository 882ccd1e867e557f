import RetroLayers

/// Rounding rules that could go either way, but that the stored golden images depend on. None of them may change.
///
/// Two more such rules are in `RetroLayers`: `ImagePaint.fit`, and the mask for a numeric corner radius.
enum Rounding {
  /// The bias added to a colour times a coverage before the product is divided by 255. It matches pixman's.
  static let ours: UInt16 = 128
  /// The bias for an opaque colour in a path or in glyphs, which Cairo paints with a separate routine.
  static let cairosForOpaqueColor: UInt16 = 127

  /// The premultiplied pixel for the colour of a path or of glyphs, rounded through 16 bits as Cairo rounds it.
  static func cairoPixel(of color: Color) -> UInt32 {
    func level(_ channel: Double) -> UInt32 { UInt32(channel * 65535 + 0.5) >> 8 }
    return level(color.alpha) << 24 | level(color.red * color.alpha) << 16 | level(color.green * color.alpha) << 8
      | level(color.blue * color.alpha)
  }

  /// Whether Cairo must rasterise the shape and its paint together, which is so for a linear gradient in a path.
  static func needsCairoFill(_ gradient: Gradient, in shape: Shape) -> Bool {
    if case .linear = gradient.geometry, case .path = shape.outline { true } else { false }
  }
}
