extension Color {
  /// Reads a CSS colour: hex with or without alpha, a name, `rgb()` or `hsl()`, in any letter case.
  public init(css text: String) throws {
    let css = text.folded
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
    } else if Color(hexDigits: css[...]) != nil {
      throw RetroBarError("unknown colour \(text.quoted); did you mean '#\(css)'?")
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
    return "#" + channels.prefix(alpha == 1 ? 3 : 4).map { Int(($0 * 255).rounded()).padded(to: 2, radix: 16) }.joined()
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

  private init(function: String, arguments: Substring) throws {
    let parts = arguments.dropLast().split { $0 == "," || $0 == "/" || $0.isWhitespace }
    guard ["rgb", "rgba", "hsl", "hsla"].contains(function), arguments.hasSuffix(")"), (3...4).contains(parts.count)
    else { throw RetroBarError("write it as rgb(0 122 255), rgb(0 122 255 / 50%) or hsl(211 100% 50%)") }
    // CSS clamps channels that are out of range.
    func channel(_ index: Int, of whole: Double) throws -> Double {
      (try Double(parsingFraction: parts[index], of: whole) / whole).clamped(to: 0...1)
    }
    let alpha = parts.count == 4 ? try channel(3, of: 1) : 1
    if function.hasPrefix("rgb") {
      try self.init(red: channel(0, of: 255), green: channel(1, of: 255), blue: channel(2, of: 255), alpha: alpha)
      return
    }
    let units: [(name: String, perTurn: Double)] = [("deg", 360), ("grad", 400), ("rad", 2 * .pi), ("turn", 1)]
    let unit = units.first { parts[0].hasSuffix($0.name) } ?? ("", 360)
    let turns = try (Double(parsing: parts[0].dropLast(unit.name.count)) / unit.perTurn).wrapped(by: 1)
    let lightness = try channel(2, of: 100)
    let swing = try channel(1, of: 100) * min(lightness, 1 - lightness)
    func level(peakingAt peak: Double) -> Double {
      let distance = abs((turns - peak + 0.5).wrapped(by: 1) - 0.5)
      let level = lightness + swing * (3 - 12 * distance).clamped(to: -1...1)
      return (level * 255 + 1e-9).rounded() / 255
    }
    self.init(red: level(peakingAt: 0), green: level(peakingAt: 1 / 3), blue: level(peakingAt: 2 / 3), alpha: alpha)
  }
}
