/// One line of text, with the value in it. It stays upright in every direction of the bar.
public struct LabelLayer: LayerKind, ModifiableLayer {
  /// The text. `{percent}` stands for the value from 0 to 100, and with the scene's ``Scene/range`` there are
  /// `{value}`, `{remaining}`, `{min}` and `{max}`. A label that shows the value is hidden in indeterminate mode.
  public var text: String { didSet { template = LabelTemplate(text) } }
  /// The font.
  public var font: Font
  /// The text's colour.
  public var color: LayerColor
  /// Where the text lies between the frame's sides.
  public var alignment: TextAlignment
  /// The colour of a line outside the glyphs.
  public var outlineColor: LayerColor
  /// The outline's width in points, or 0 for none.
  public var outlineWidth: Double
  /// Whether text that is too large for the frame is made smaller.
  public var shrinks: Bool
  /// Degrees clockwise: 0, 90 or 270.
  public var rotation: Int
  /// How `{value}` and `{percent}` are rounded.
  public var rounding: Rounding
  /// The least number of digits before the point.
  public var digits: Int
  /// How a number is padded to ``digits`` digits.
  public var padding: Padding
  /// The thousands separator.
  public var grouping: String
  /// What stands before the decimals. Nil is a point, or a comma where ``grouping`` is a point.
  public var decimalMark: String?
  /// Further characters that a rig's host may show in this label.
  public var glyphs: String = ""
  package private(set) var template: LabelTemplate

  private static let digitCounts: ClosedRange<Int> = 0...20

  public static let kind: String = "label"
  public static let summary: String = "One line of text, with the value in it."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property(
      "text", \.text,
      "The text, with {percent}, or with a range {value}, {remaining}, {min} and {max}; {value:2} has decimals, {value:clock} is 1:05, and {value:short} is 15.5K."
    ),
    Property(
      "font", \.font.family, codec: Codec.text().described(by: ["type": "string", "format": "font-family"]),
      "An installed family, sans-serif, serif or monospace, or the pixel font 5x7."),
    Property("fontFile", \.font.file, "A font file, relative to the document."),
    Property("fontSize", \.font.size, in: Limits.lengths, "The font's size in points."),
    Property("bold", \.font.isBold, "Whether the text is bold."),
    Property(
      "weight", \.font.weight, in: Font.weights,
      "100 to 900, for a family or a variable font. Default: 400, or 700 if bold."),
    Property("smooth", \.font.isSmooth, "With false, the text is hinted, hard and on whole pixels."),
    Property(
      "rounds", \.rounding, names: ["down": .down, "nearest": .nearest, "up": .up],
      "How {value} and {percent} are rounded."),
    Property("digits", \.digits, in: Self.digitCounts, "The least number of digits before the point."),
    Property(
      "padding", \.padding, codec: Padding.codec, "What makes up the digits: zeros, or blanks as wide as a digit."),
    Property("grouping", \.grouping, "What stands between thousands."),
    Property(
      "decimalMark", \.decimalMark, codec: Codec.text().optional,
      "What stands before the decimals. Default: a point, or a comma if the grouping is a point."),
    Property("glyphs", \.glyphs, "Further characters that a rig's host may show in this label.").fixed,
    Property("tabular", \.font.isTabular, "Give all digits one width."),
    Property("color", \.color, "The text's colour."),
    Property("outlineColor", \.outlineColor, "The colour of a line outside the glyphs."),
    Property("outlineWidth", \.outlineWidth, in: Limits.lengths, "That line's width in points."),
    Property("alignment", \.alignment, "Where the text lies between the frame's sides."),
    Property("shrinks", \.shrinks, "Make the text smaller if it does not fit the frame."),
    Property(
      "rotation", \.rotation,
      codec: Codec.integer(in: 0...360).converted(TextRun.checked(rotation:), back: { $0 }).mixing(nil).described(
        by: [
          "enum": [0, 90, 270]
        ]), "Degrees clockwise."),
  ]

  public init() {
    self.init("{percent}%")
  }

  /// Creates a label with these keys.
  public init(
    _ text: String = "{percent}%", font: Font = Font(), color: LayerColor = .black, alignment: TextAlignment = .center,
    outlineColor: LayerColor = .black, outlineWidth: Double = 0, shrinks: Bool = false, rotation: Int = 0,
    rounding: Rounding = .down, digits: Int = 0, padding: Padding = .zeros, grouping: String = ""
  ) {
    self.text = text
    self.font = font
    self.color = color
    self.alignment = alignment
    self.outlineColor = outlineColor
    self.outlineWidth = outlineWidth
    self.shrinks = shrinks
    self.rotation = rotation
    self.rounding = rounding
    self.digits = digits
    self.padding = padding
    self.grouping = grouping
    template = LabelTemplate(text)
  }

  package var numberFormat: NumberFormat {
    NumberFormat(
      rounding: rounding, digits: digits.clamped(to: Self.digitCounts), padding: padding, grouping: grouping,
      decimalMark: decimalMark ?? (grouping == "." ? "," : "."))
  }

  public func validate() throws {
    guard font.isPixelFont else { return }
    for scalar in (text + grouping + glyphs + (decimalMark ?? "")).unicodeScalars {
      try Font.checkPixelFontHasGlyph(for: scalar)
    }
  }

  public func drawing(in context: LayerContext) -> Drawing {
    let range = context.bar.range
    guard !context.isIndeterminate || !template.showsValue(hasRange: range != nil) else { return .empty }
    var run = TextRun(
      template.text(at: context.value, in: range, format: numberFormat), font: font,
      color: color.resolved(in: context), rect: context.frame, alignment: alignment)
    run.rotation = rotation
    run.shrinks = shrinks
    run.outlineWidth = outlineWidth
    run.keepsToFrameGrid = true
    guard outlineWidth > 0 else { return .text(run) }
    var outline = run
    outline.color = outlineColor.resolved(in: context)
    outline.part = run.color.alpha < 1 ? .hollowOutline : .outline
    return .group([.text(outline), .text(run)])
  }
}
