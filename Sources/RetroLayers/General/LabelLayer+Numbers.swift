extension LabelLayer {
  /// The way in which a number is rounded to the digits that are shown.
  public struct Rounding: Hashable, Sendable {
    package let rule: FloatingPointRoundingRule

    /// Down, so that the label never says "finished" early.
    public static let down: Rounding = Rounding(rule: .down)
    /// To the nearest number.
    public static let nearest: Rounding = Rounding(rule: .toNearestOrAwayFromZero)
    /// Up, so that any value above the minimum shows at least 1, as suits a health bar.
    public static let up: Rounding = Rounding(rule: .up)
  }

  /// The character that pads a number with too few digits.
  public struct Padding: Hashable, Sendable {
    let isBlank: Bool

    /// Zeros.
    public static let zeros: Padding = Padding(isBlank: false)
    /// Blanks as wide as a digit.
    public static let blanks: Padding = Padding(isBlank: true)

    static var codec: Codec<Padding> {
      Codec.text("\"0\" or \" \", in quotes").converted(
        { text in
          guard !text.isEmpty, ["0", ""].contains(text.trimmed) else {
            throw RetroBarError("the padding must be \"0\" or \" \", not \(text.quoted)")
          }
          return Padding(isBlank: text.trimmed.isEmpty)
        }, back: { $0.isBlank ? " " : "0" }
      ).described(by: ["enum": ["0", " "]])
    }
  }

  /// How a label writes its numbers.
  package struct NumberFormat: Hashable, Sendable {
    package var rounding: Rounding = .down
    package var digits: Int = 0
    package var padding: Padding = .zeros
    package var grouping: String = ""
    package var decimalMark: String = "."

    /// The sign and the digits before the point, padded and grouped.
    func text(ofWhole whole: String, isNegative: Bool) -> String {
      guard digits > whole.utf8.count else { return isNegative ? "-" + grouped(whole) : grouped(whole) }
      let sign = isNegative ? "-" : ""
      let padded = grouped(String(repeating: "0", count: digits - whole.utf8.count) + whole)
      guard padding.isBlank else { return sign + padded }
      // Each blank has exactly the width of the zero or separator that it replaces.
      let shown = grouped(whole)
      let hidden = padded.unicodeScalars.dropLast(shown.unicodeScalars.count)
      return hidden.map { "\(TextRun.blankMark)\($0)" }.joined() + sign + shown
    }

    private func grouped(_ whole: String) -> String {
      guard !grouping.isEmpty, whole.utf8.count > 3 else { return whole }
      return grouped(String(whole.dropLast(3))) + grouping + whole.suffix(3)
    }
  }
}

extension LabelLayer.NumberFormat {
  /// The format of a label with default settings.
  package static let plain: Self = Self()
}
