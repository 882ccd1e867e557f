// Literals that let Swift code write colours, insets and names as briefly as a document does.

extension Color: ExpressibleByIntegerLiteral {
  /// Creates an opaque colour from six hexadecimal digits, such as `0x007AFF`.
  public init(integerLiteral hex: UInt32) {
    self.init(hex: hex)

  }

  /// The colour that CSS calls red.
  public static var red: Color { 0xFF0000 }
  /// The colour that CSS calls orange.
  public static var orange: Color { 0xFFA500 }
  /// The colour that CSS calls yellow.
  public static var yellow: Color { 0xFFFF00 }
  /// The colour that CSS calls green.
  public static var green: Color { 0x008000 }
  /// The colour that CSS calls blue.
  public static var blue: Color { 0x0000FF }
  /// The colour that CSS calls cyan.
  public static var cyan: Color { 0x00FFFF }
  /// The colour that CSS calls purple.
  public static var purple: Color { 0x800080 }
  /// The colour that CSS calls pink.
  public static var pink: Color { 0xFFC0CB }
  /// The colour that CSS calls gray.
  public static var gray: Color { 0x808080 }
}

extension LayerColor: ExpressibleByIntegerLiteral {
  /// Creates a fixed colour from a number such as `0x007AFF`.
  public init(integerLiteral hex: UInt32) {
    self = .fixed(Color(integerLiteral: hex))
  }

  /// A fixed colour, such as `0x007AFF`, that is partly clear.
  public static func fixed(_ color: Color, opacity: Double) -> LayerColor { .fixed(color.withOpacity(opacity)) }

  /// No colour at all.
  public static var clear: LayerColor { .fixed(.clear) }
  /// The colour that CSS calls white.
  public static var white: LayerColor { .fixed(.white) }
  /// The colour that CSS calls black.
  public static var black: LayerColor { .fixed(.black) }
  /// The colour that CSS calls red.
  public static var red: LayerColor { .fixed(.red) }
  /// The colour that CSS calls orange.
  public static var orange: LayerColor { .fixed(.orange) }
  /// The colour that CSS calls yellow.
  public static var yellow: LayerColor { .fixed(.yellow) }
  /// The colour that CSS calls green.
  public static var green: LayerColor { .fixed(.green) }
  /// The colour that CSS calls blue.
  public static var blue: LayerColor { .fixed(.blue) }
  /// The colour that CSS calls cyan.
  public static var cyan: LayerColor { .fixed(.cyan) }
  /// The colour that CSS calls purple.
  public static var purple: LayerColor { .fixed(.purple) }
  /// The colour that CSS calls pink.
  public static var pink: LayerColor { .fixed(.pink) }
  /// The colour that CSS calls gray.
  public static var gray: LayerColor { .fixed(.gray) }
}

extension Insets: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// Creates the same inset on every side.
  public init(integerLiteral distance: Int) { self.init(Double(distance)) }

  /// Creates the same inset on every side.
  public init(floatLiteral distance: Double) { self.init(distance) }
}

extension Layer.Value: ExpressibleByStringLiteral {
  /// One of the scene's ``Scene/values``.
  public init(stringLiteral name: String) { self = .named(name) }
}

extension Pin.Target: ExpressibleByStringLiteral {
  /// The layer of this name.
  public init(stringLiteral name: String) { self = .layer(named: name) }
}

extension Stops {
  /// Stops written as `[0: .red, 0.3: .green]`. They follow the scene's value called `name`, or else the layer's value.
  public static func byValue(
    _ stops: KeyValuePairs<Double, Value>, of name: String? = nil, curve: TimingCurve = .linear
  ) -> Stops {
    Stops(domain: .byValue, positions: stops.map(\.key), values: stops.map(\.value), curve: curve, source: name)
  }

  /// Stops written as `[0: 1, 0.25: 0, 0.5: 1]`, at times in seconds. The animation repeats after the last stop.
  public static func byTime(_ stops: KeyValuePairs<Double, Value>, curve: TimingCurve = .linear) -> Stops {
    Stops(domain: .byTime, positions: stops.map(\.key), values: stops.map(\.value), curve: curve)
  }
}
