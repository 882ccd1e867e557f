import RetroLayers

/// Where a result could be rounded either way, and stored goldens hold one of them. None of these may change.
///
/// Two more are in the layers: `ImagePaint.fit`, and the mask of a numbered corner radius.
enum Rounding {
  /// What is added to a colour times a coverage, before the product is divided by 255. It is pixman's.
  static let ours: UInt16 = 128
  /// The same for an opaque colour in a path or in glyphs, which Cairo paints by a route of its own.
  static let cairosForOpaqueColor: UInt16 = 127

  /// The colour of a path or of glyphs, as Cairo works it out by way of 16 bits.
  static func cairoPixel(of color: Color) -> UInt32 {
    func level(_ channel: Double) -> UInt32 { UInt32(channel * 65535 + 0.5) >> 8 }
    return level(color.alpha) << 24 | level(color.red * color.alpha) << 16 | level(color.green * color.alpha) << 8
      | level(color.blue * color.alpha)
  }

  /// Whether Cairo paints the fill whole, as it does a linear gradient in a path.
  static func isCairos(_ gradient: Gradient, in shape: Shape) -> Bool {
    if case .linear = gradient.geometry, case .path = shape.outline { true } else { false }
  }
}
