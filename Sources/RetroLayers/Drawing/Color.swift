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

  /// Creates an opaque colour from a number such as `0x007AFF`. One past `0xFFFFFF` is an error when it is drawn.
  public init(hex: UInt32) {
    self.init(red: Double(hex >> 16 & 255) / 255, green: Double(hex >> 8 & 255) / 255, blue: Double(hex & 255) / 255)
    // This initialiser cannot throw, so it stores a number of more than six digits in the alpha for
    // `validate()` to report.
    if hex > 0xFF_FFFF { alpha = Double(hex) }
  }

  /// Opaque white.
  public static let white: Color = Color(red: 1, green: 1, blue: 1)
  /// Opaque black.
  public static let black: Color = Color(red: 0, green: 0, blue: 0)
  /// No colour at all.
  public static let clear: Color = Color(red: 0, green: 0, blue: 0, alpha: 0)

  /// Returns the colour with `amount` added to each channel, up to 1.
  public func lightened(by amount: Double) -> Color {
    guard isValid else { return self }
    return Color(red: min(red + amount, 1), green: min(green + amount, 1), blue: min(blue + amount, 1), alpha: alpha)
  }

  /// Returns the colour with each channel multiplied by 1 − `amount`.
  public func darkened(by amount: Double) -> Color {
    guard isValid else { return self }
    return Color(red: red * (1 - amount), green: green * (1 - amount), blue: blue * (1 - amount), alpha: alpha)
  }

  /// Returns the colour with its alpha multiplied by `opacity`.
  public func withOpacity(_ opacity: Double) -> Color {
    guard isValid else { return self }
    return Color(red: red, green: green, blue: blue, alpha: alpha * opacity)
  }

  /// The same as ``withOpacity(_:)``, under SwiftUI's name.
  public func opacity(_ opacity: Double) -> Color { withOpacity(opacity) }

  /// A colour that is out of range is never adjusted, since that could bring it into range and hide the mistake.
  private var isValid: Bool {
    (0...1).contains(red) && (0...1).contains(green) && (0...1).contains(blue) && (0...1).contains(alpha)
  }

  package func validate() throws {
    guard !isValid else { return }
    if let hex = UInt32(exactly: alpha), hex > 0xFF_FFFF {
      throw RetroBarError(
        "a colour's number must be from 0x000000 to 0xFFFFFF, not 0x\(hex.padded(to: 8, radix: 16).uppercased()); "
          + "give it an alpha with opacity(_:)")
    }
    let channels: [Double] = [red, green, blue, alpha]
    let advice: String = channels.allSatisfy((0...255).contains) ? "; divide levels by 255" : ""
    throw RetroBarError(
      "a colour's red, green, blue and alpha must be from 0 to 1, not \(channels.map(\.plain).joined(separator: ", "))\(advice)"
    )
  }
}
