/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
public struct Color: Hashable, Sendable {
  /// A channel, from 0 to 1.
  public var red: Double, green: Double, blue: Double, alpha: Double

  /// Creates a colour from its channels.
  public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
    self.red = red
    self.green = green
    self.blue = blue
    self.alpha = alpha
  }

  /// Creates an opaque colour from a number such as `0x007AFF`.
  public init(hex: UInt32) {
    self.init(red: Double(hex >> 16 & 255) / 255, green: Double(hex >> 8 & 255) / 255, blue: Double(hex & 255) / 255)
  }

  /// Opaque white.
  public static let white: Color = Color(red: 1, green: 1, blue: 1)
  /// Opaque black.
  public static let black: Color = Color(red: 0, green: 0, blue: 0)
  /// No colour at all.
  public static let clear: Color = Color(red: 0, green: 0, blue: 0, alpha: 0)

  /// Returns the colour with `amount` added to each channel, up to 1.
  public func lightened(by amount: Double) -> Color {
    Color(red: min(red + amount, 1), green: min(green + amount, 1), blue: min(blue + amount, 1), alpha: alpha)
  }

  /// Returns the colour with each channel multiplied by 1 − `amount`.
  public func darkened(by amount: Double) -> Color {
    Color(red: red * (1 - amount), green: green * (1 - amount), blue: blue * (1 - amount), alpha: alpha)
  }

  /// Returns the colour with its alpha multiplied by `opacity`.
  public func withOpacity(_ opacity: Double) -> Color {
    Color(red: red, green: green, blue: blue, alpha: alpha * opacity)
  }

  package func validate() throws {
    try red.checked(in: 0...1, as: "a colour's red")
    try green.checked(in: 0...1, as: "a colour's green")
    try blue.checked(in: 0...1, as: "a colour's blue")
    try alpha.checked(in: 0...1, as: "a colour's alpha")
  }
}
