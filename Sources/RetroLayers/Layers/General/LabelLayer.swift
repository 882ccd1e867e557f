/// One line of text, with the percentage in it. It stays upright in every direction of the bar.
public struct LabelLayer: LayerKind {
  /// The text. `{percent}` stands for the value from 0 to 100; such a label is hidden in indeterminate mode.
  public var text: String = "{percent}%"
  /// The font.
  public var font: Font = Font()
  /// The text's colour.
  public var color: LayerColor = .fixed(.black)
  /// Where the text lies between the frame's sides.
  public var alignment: TextAlignment = .center

  public static let kind: String = "label"
  public static let summary: String = "One line of text, with the percentage in it."
  public static var properties: [Property<Self>] {
    [
      Property("text", \.text, "The text. {percent} stands for the value from 0 to 100."),
      Property("font", \.font.family, "An installed family, or sans-serif, serif or monospace."),
      Property("fontSize", \.font.size, in: Limits.lengths, "The font's size in points."),
      Property("bold", \.font.isBold, "Whether the text is bold."),
      Property("color", \.color, "The text's colour."),
      Property("alignment", \.alignment, "Where the text lies between the frame's sides."),
    ]
  }

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing {
    // Rounded down, so that 100 means finished.
    let percent = String(Int(context.value * 100 + 1e-9))
    let pieces = text.split(separator: "{", omittingEmptySubsequences: false)
    let shown = pieces.dropFirst().reduce(String(pieces[0])) { shown, piece in
      guard let end = piece.firstIndex(of: "}"), piece[..<end].folded == "percent" else { return shown + "{" + piece }
      return shown + percent + piece[end...].dropFirst()
    }
    guard !context.isIndeterminate || shown == text else { return .empty }
    return .text(shown, font: font, color: color.resolved(in: context), in: context.frame, alignment: alignment)
  }
}
