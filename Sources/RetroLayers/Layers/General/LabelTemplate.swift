/// A label's text, with its placeholders found once.
package struct LabelTemplate: Sendable {
  private enum Quantity: String {
    case percent, value, remaining, min, max
  }

  private enum Style {
    case decimals(Int?)
    case clock
  }

  /// Text as it was typed, and what it stands for if it is a placeholder.
  private typealias Piece = (typed: String, meaning: (quantity: Quantity, style: Style)?)

  private var pieces: [Piece] = []

  package init(_ text: String) {
    let parts = text.split(separator: "{", omittingEmptySubsequences: false)
    pieces = [(String(parts[0]), nil)]
    for part in parts.dropFirst() {
      guard let end = part.firstIndex(of: "}") else {
        pieces.append(("{" + part, nil))
        continue
      }
      pieces += [("{" + part[...end], Self.meaning(of: part[..<end])), (String(part[end...].dropFirst()), nil)]
    }
  }

  private static func meaning(of inside: Substring) -> (Quantity, Style)? {
    let words = inside.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(\.folded)
    guard let quantity = Quantity(rawValue: words[0]) else { return nil }
    guard words.count > 1 else { return (quantity, .decimals(nil)) }
    if words[1] == "clock", quantity != .percent { return (quantity, .clock) }
    return Int(words[1]).flatMap { (0...6).contains($0) ? (quantity, .decimals($0)) : nil }
  }

  func showsValue(hasRange: Bool) -> Bool {
    pieces.contains {
      $0.meaning?.quantity == .percent || hasRange && [.value, .remaining].contains($0.meaning?.quantity)
    }
  }

  /// The words in braces that stay as they are, and whether a range would give each a meaning.
  func strayWords(hasRange: Bool) -> [(word: String, needsRange: Bool)] {
    pieces.filter { $0.typed.hasPrefix("{") && $0.typed.hasSuffix("}") && $0.typed.contains(where: \.isLetter) }
      .filter { $0.meaning == nil || !hasRange && $0.meaning?.quantity != .percent }.map {
        ($0.typed, $0.meaning != nil)
      }
  }

  package func text(at value: Double, in range: ClosedRange<Double>?) -> String {
    pieces.reduce(into: "") { text, piece in
      guard let (quantity, style) = piece.meaning, let range = quantity == .percent ? 0...100 : range else {
        text += piece.typed
        return
      }
      text += Self.text(of: quantity, style: style, at: value, in: range)
    }
  }

  /// The value rounds down and what remains rounds up, so that neither says "finished" early.
  private static func text(of quantity: Quantity, style: Style, at value: Double, in range: ClosedRange<Double>)
    -> String
  {
    let length = range.upperBound - range.lowerBound
    let number =
      switch quantity {
      case .percent, .value: range.lowerBound.mixed(with: range.upperBound, by: value)
      case .remaining: length * (1 - value)
      case .min: range.lowerBound
      case .max: range.upperBound
      }
    if case .decimals(nil) = style, quantity == .min || quantity == .max { return number.plain }
    let places = if case .decimals(let places?) = style { places } else { 0 }
    let unit = (0..<places).reduce(1) { unit, _ in unit * 10 }
    let scaled = number * Double(unit)
    // A millionth of the range short of a number counts as that number, so that a C float's 0.95 is 95%.
    let isThere = abs(scaled.rounded() - scaled) <= length * Double(unit) * 1e-6
    let count = Int(scaled.rounded(isThere ? .toNearestOrAwayFromZero : quantity == .remaining ? .up : .down))
    let (sign, whole) = (count < 0 ? "-" : "", abs(count) / unit)
    guard case .clock = style else {
      return sign + String(whole) + (places > 0 ? "." + (abs(count) % unit).padded(to: places) : "")
    }
    let minutes = whole >= 3600 ? "\(whole / 3600):\((whole / 60 % 60).padded(to: 2))" : String(whole / 60)
    return "\(sign)\(minutes):\((whole % 60).padded(to: 2))"
  }
}
