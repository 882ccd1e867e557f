extension Color {
  /// Reads a CSS colour: hex with or without alpha, a name, or a function from `rgb()` to `oklch()`, in
  /// any letter case.
  ///
  /// A colour outside sRGB is clipped to it, as browsers do.
  public init(css text: String) throws {
    let css = text.normalized
    if css.hasPrefix("#") {
      guard let color = Color(hexDigits: css.dropFirst()) else {
        throw RetroBarError("\(text.quoted) is not a hex colour; write 3, 4, 6 or 8 hex digits, as in '#007aff'")
      }
      self = color
    } else if let open = css.firstIndex(of: "(") {
      self = try reportingErrors(in: "colour \(text.quoted)") {
        try Color(function: css[..<open].trimmed, arguments: css[open...].dropFirst())
      }
    } else if css == "clear" || css == "transparent" {
      self = .clear
    } else if let hex = Color.names[css] {
      self.init(hex: hex)
    } else if case let digits = css.trimmingPrefix("0x"), Color(hexDigits: digits) != nil {
      throw RetroBarError("unknown colour \(text.quoted); did you mean '#\(digits)'?")
    } else {
      throw RetroBarError.unknown("colour", text, among: Color.names.keys.sorted() + ["clear", "transparent"])
    }
  }

  /// The colour as CSS: hex where that loses nothing, and `rgb()` otherwise.
  package var css: String {
    let channels = [red, green, blue, alpha]
    guard channels.allSatisfy({ (0...1).contains($0) && ($0 * 255).rounded() / 255 == $0 }) else {
      return "rgb(\((red * 255).plain) \((green * 255).plain) \((blue * 255).plain) / \(alpha.plain))"
    }
    return hex
  }

  /// The nearest hex colour to a valid one.
  package var hex: String {
    "#"
      + [red, green, blue, alpha].prefix(alpha == 1 ? 3 : 4).map { Int(($0 * 255).rounded()).padded(to: 2, radix: 16) }
      .joined()
  }

  private init?(hexDigits text: Substring) {
    let digits = text.compactMap { $0.isASCII ? $0.hexDigitValue : nil }
    guard digits.count == text.count, [3, 4, 6, 8].contains(digits.count) else { return nil }
    let pairs: [Int] = (digits.count < 6 ? digits.flatMap { [$0, $0] } : digits) + [15, 15]
    let channels: [Double] = (0..<4).map { (index: Int) in
      let byte: Int = pairs[2 * index] << 4 | pairs[2 * index + 1]
      return Double(byte) / 255
    }
    self.init(red: channels[0], green: channels[1], blue: channels[2], alpha: channels[3])
  }
}
