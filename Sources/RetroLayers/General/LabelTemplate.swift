/// A label's text, parsed once into literal text and placeholders.
package struct LabelTemplate: Sendable {
  private enum Quantity: String {
    case percent, value, remaining, min, max
  }

  private enum Style {
    case decimals(Int?)
    case clock
    /// At most three digits and a suffix, as in 15.5K.
    case short
  }

  /// Text as it was typed, and what it stands for if it is a placeholder.
  private typealias Segment = (typed: String, meaning: (quantity: Quantity, style: Style)?)

  private var segments: [Segment] = []

  package init(_ text: String) {
    let parts = text.split(separator: "{", omittingEmptySubsequences: false)
    segments = [(String(parts[0]), nil)]
    for part in parts.dropFirst() {
      guard let end = part.firstIndex(of: "}") else {
        segments.append(("{" + part, nil))
        continue
      }
      segments += [("{" + part[...end], Self.meaning(of: part[..<end])), (String(part[end...].dropFirst()), nil)]
    }
    segments.removeAll(where: \.typed.isEmpty)
  }

  private static func meaning(of inside: Substring) -> (Quantity, Style)? {
    let words = inside.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(\.normalized)
    guard let quantity = Quantity(rawValue: words[0]) else { return nil }
    guard words.count > 1 else { return (quantity, .decimals(nil)) }
    if words[1] == "clock", quantity != .percent { return (quantity, .clock) }
    if words[1] == "short", quantity != .percent { return (quantity, .short) }
    return Int(words[1]).flatMap { (0...6).contains($0) ? (quantity, .decimals($0)) : nil }
  }

  func showsValue(hasRange: Bool) -> Bool {
    segments.contains {
      $0.meaning?.quantity == .percent || hasRange && [.value, .remaining].contains($0.meaning?.quantity)
    }
  }

  /// The words in braces that will be shown literally, and whether each would be a placeholder if the
  /// scene had a range.
  private func strayWords(hasRange: Bool) -> [(word: String, needsRange: Bool)] {
    segments.filter { $0.typed.hasPrefix("{") && $0.typed.hasSuffix("}") && $0.typed.contains(where: \.isLetter) }
      .filter { $0.meaning == nil || !hasRange && $0.meaning?.quantity != .percent }.map {
        ($0.typed, $0.meaning != nil)
      }
  }

  /// The first placeholder that will probably not show what was meant, and what to do about it.
  func likelyMistake(hasRange: Bool) -> String? {
    if let (word, needsRange) = strayWords(hasRange: hasRange).first {
      let advice =
        needsRange
        ? "give the scene a \"range\", such as [0, 120]"
        : "the placeholders are {percent}, {value}, {remaining}, {min} and {max}, with :0 to :6, :clock or :short"
      return "shows \(word.quoted) as it is; \(advice)"
    }
    for (typed, meaning) in segments {
      guard case .decimals(let places?) = meaning?.style, places > 0, typed.contains("0") else { continue }
      return
        "shows \(typed.quoted) with decimals; for zeros in front, leave the number out and set \"digits\": \(places)"
    }
    return nil
  }

  package func text(
    at value: Double, in range: ClosedRange<Double>?, format: LabelLayer.NumberFormat = .plain
  ) -> String {
    segments.reduce(into: "") { text, segment in
      guard let (quantity, style) = segment.meaning, let range = quantity == .percent ? 0...100 : range else {
        text += segment.typed
        return
      }
      text += Self.text(of: quantity, style: style, at: value, in: range, format: format)
    }
  }

  private static func text(
    of quantity: Quantity, style: Style, at value: Double, in range: ClosedRange<Double>,
    format: LabelLayer.NumberFormat
  ) -> String {
    if case .short = style { return shortText(of: quantity, at: value, in: range, format: format) }
    if case .decimals(nil) = style, quantity == .min || quantity == .max {
      let end: Double = quantity == .min ? range.lowerBound : range.upperBound
      if let whole = Int(exactly: end) { return format.text(ofWhole: String(abs(whole)), isNegative: whole < 0) }
      let typed: String = end.plain
      let unsigned = typed.drop { $0 == "-" }
      let whole = unsigned.prefix(while: \.isNumber)
      return format.text(ofWhole: String(whole), isNegative: typed.hasPrefix("-"))
        + unsigned[whole.endIndex...].map { $0 == "." ? format.decimalMark : String($0) }.joined()
    }
    let places = if case .decimals(let places?) = style { places } else { 0 }
    let unit = (0..<places).reduce(1) { unit, _ in unit * 10 }
    let count = count(of: quantity, at: value, in: range, unitsInOne: Double(unit), rounding: format.rounding)
    let whole = abs(count) / unit
    func signed(_ number: Int) -> String { format.text(ofWhole: String(number), isNegative: count < 0) }
    guard case .clock = style else {
      return places > 0 ? signed(whole) + format.decimalMark + (abs(count) % unit).padded(to: places) : signed(whole)
    }
    let minutes = whole >= 3600 ? "\(signed(whole / 3600)):\((whole / 60 % 60).padded(to: 2))" : signed(whole / 60)
    return minutes + (whole % 60 < 10 ? ":0" : ":") + String(whole % 60)
  }

  private static func shortText(
    of quantity: Quantity, at value: Double, in range: ClosedRange<Double>, format: LabelLayer.NumberFormat
  ) -> String {
    // Each quantity is the value of some range at some point, which makes it round as the label says.
    let shown: (value: Double, range: ClosedRange<Double>) =
      switch quantity {
      case .percent, .value: (value, range)
      case .remaining: (1 - value, 0...range.upperBound - range.lowerBound)
      case .min: (0, range.lowerBound...range.lowerBound)
      case .max: (0, range.upperBound...range.upperBound)
      }
    func rounded(toMultipleOf step: Int) -> Int {
      step
        * count(of: .value, at: shown.value, in: shown.range, unitsInOne: 1 / Double(step), rounding: format.rounding)
    }
    func power(of base: Int, _ exponent: Int) -> Int {
      (0..<max(exponent, 0)).reduce(1) { product, _ in product * base }
    }
    let number: Int = rounded(toMultipleOf: power(of: 10, String(abs(rounded(toMultipleOf: 1))).count - 3))
    let thousands: Int = (String(abs(number)).count - 1) / 3
    let unit: Int = power(of: 1000, thousands)
    var decimals: String = (abs(number) % unit * 100 / unit).padded(to: 2)
    while decimals.hasSuffix("0") { decimals.removeLast() }
    let whole: String = (number < 0 ? "-" : "") + String(abs(number) / unit)
    return whole + (decimals.isEmpty ? "" : format.decimalMark + decimals) + ["", "K", "M", "B", "T"][thousands]
  }

  /// The quantity in units of its last decimal place. `remaining` rounds up, so that it never reaches 0 early.
  private static func count(
    of quantity: Quantity, at value: Double, in range: ClosedRange<Double>, unitsInOne: Double,
    rounding: LabelLayer.Rounding
  ) -> Int {
    let length = range.upperBound - range.lowerBound
    let (number, rule): (Double, FloatingPointRoundingRule) =
      switch quantity {
      case .percent, .value: (range.lowerBound.mixed(with: range.upperBound, by: value), rounding.rule)
      case .remaining: (length * (1 - value), .up)
      case .min: (range.lowerBound, .down)
      case .max: (range.upperBound, .down)
      }
    let scaled = number * unitsInOne
    // Snap to a whole count within a millionth of the range, so that 0.95 as a C float shows as 95%.
    let isThere = abs(scaled.rounded() - scaled) <= length * unitsInOne * 1e-6
    let count = Int(scaled.rounded(isThere ? .toNearestOrAwayFromZero : rule))
    guard rounding == .up, value > 0, quantity == .percent || quantity == .value else { return count }
    // When rounding up, that tolerance must not turn a tiny positive value into the minimum.
    return max(count, Int((range.lowerBound * unitsInOne).rounded(.down)) + 1)
  }
}
