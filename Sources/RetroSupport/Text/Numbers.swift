extension Double {
  /// The shortest text that reads back as this number, with no trailing ".0".
  package var plain: String { self == rounded() && abs(self) < 1e15 ? String(Int(self)) : description }

  /// The number to three decimals, for people to read.
  package var brief: String { ((self * 1000).rounded() / 1000).plain }

  /// Reads a finite decimal number, the same in every locale.
  package init(parsing text: some StringProtocol) throws {
    let digits = text.trimmed
    guard digits.utf8.allSatisfy("0123456789+-.eE".utf8.contains), let number = Double(digits), number.isFinite else {
      let hint = digits.contains(",") ? "write decimals with a point, as in 0.5" : "write one such as 2 or 0.5"
      throw RetroBarError("\(text.quoted) is not a finite number; \(hint)")
    }
    self = number
  }

  /// Reads `0.6` or `60%`, where 100% is `whole`.
  package init(parsingFraction text: some StringProtocol, of whole: Double = 1) throws {
    let digits = text.trimmed
    self = try digits.hasSuffix("%") ? Double(parsing: digits.dropLast()) / 100 * whole : Double(parsing: digits)
  }

  /// Reads `0.6`, `60%` or `37/120`.
  package init(parsingRatio text: some StringProtocol) throws {
    let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
    self = try parts.count == 2 ? Double(parsing: parts[0]) / Double(parsing: parts[1]) : Double(parsingFraction: text)
    guard isFinite else { throw RetroBarError("\(text.quoted) divides by 0; write a fraction such as 37/120") }
  }

  /// The remainder in 0 ..< `period`, for negative numbers too.
  package func wrapped(by period: Double) -> Double {
    let rest = truncatingRemainder(dividingBy: period)
    let positive = rest < 0 ? rest + period : rest
    return positive < period ? positive : 0
  }

  /// This time's offset within a loop, rounded to the microsecond so that rounding error leaves no seam between
  /// periods.
  package func phase(in period: Double) -> Double {
    let phase = (wrapped(by: period) * 1e6).rounded() / 1e6
    return period - phase < 1e-6 ? 0 : phase
  }
}

extension BinaryInteger {
  /// The digits, with zeros in front up to `width`.
  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
  }
}
