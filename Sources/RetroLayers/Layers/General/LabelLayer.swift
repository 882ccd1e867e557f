/// One line of text, with the value in it. It stays upright in every direction of the bar.
public struct LabelLayer: LayerKind {
  /// The text. `{percent}` stands for the value from 0 to 100, and with the scene's ``Scene/range`` there are `{value}`,
  /// `{remaining}`, `{min}` and `{max}`. A label that shows the value is hidden in indeterminate mode.
  public var text: String = "{percent}%" { didSet { template = LabelTemplate(text) } }
  /// The font.
  public var font: Font = Font()
  /// The text's colour.
  public var color: LayerColor = .fixed(.black)
  /// Where the text lies between the frame's sides.
  public var alignment: TextAlignment = .center
  /// The colour of a line outside the glyphs.
  public var outlineColor: LayerColor = .fixed(.black)
  /// That line's width in points, or 0 for none.
  public var outlineWidth: Double = 0
  /// Whether text that is too large for the frame is made smaller.
  public var shrinks: Bool = false
  /// Degrees clockwise: 0, 90 or 270.
  public var rotation: Int = 0
  private(set) var template: LabelTemplate = LabelTemplate("{percent}%")

  public static let kind: String = "label"
  public static let summary: String = "One line of text, with the value in it."
  public static var properties: [Property<Self>] {
    [
      Property(
        "text", \.text,
        "The text, with {percent}, or with a range {value}, {remaining}, {min} and {max}; {value:2} has decimals, and {value:clock} is 1:05."
      ),
      Property("font", \.font.family, "An installed family, sans-serif, serif or monospace, or the pixel font 5x7."),
      Property(
        "fontFile", \.font.file, codec: Codec.file(in: \.fonts, open: Font.File.init, path: \.path).optional,
        "A font file, relative to the document."),
      Property("fontSize", \.font.size, in: Limits.lengths, "The font's size in points."),
      Property("bold", \.font.isBold, "Whether the text is bold."),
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
  }

  public init() {}

  public func drawing(in context: LayerContext) -> Drawing {
    let range = context.bar.range
    guard !context.isIndeterminate || !template.showsValue(hasRange: range != nil) else { return .empty }
    var run = TextRun(
      template.text(at: context.value, in: range), font: font, color: color.resolved(in: context), rect: context.frame,
      alignment: alignment)
    (run.rotation, run.shrinks, run.outlineWidth, run.keepsToFrameGrid) = (rotation, shrinks, outlineWidth, true)
    guard outlineWidth > 0 else { return .text(run) }
    var outline = run
    (outline.color, outline.part) = (
      outlineColor.resolved(in: context), run.color.alpha < 1 ? .hollowOutline : .outline
    )
    return .group([.text(outline), .text(run)])
  }

}
