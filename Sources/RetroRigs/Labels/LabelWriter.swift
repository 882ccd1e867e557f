import RetroProgressBar

/// Makes the item of a label: its place, its glyphs and the table of its own texts.
struct LabelWriter {
  let name: String?
  let setting: GlyphBaker.Setting
  /// The frame's x, y, width and height.
  let frame: [Formula]
  /// What a host's texts can be made of, besides the digits and the option's glyphs.
  let characters: Set<Unicode.Scalar>
  /// The label's own texts by the value that it shows, unless those are baked.
  var texts: (value: Formula, steps: [Step<String>])?

  func items(ofComponent component: Int, baked: [Item] = [], in mode: Mode) throws -> [Item] {
    let x: Formula = frame[0] + frame[2].times(setting.align)
    // If the text shrinks, so does the gap after its last glyph, and the player allows for it.
    let gap: Double = (setting.gap * 1000).rounded() / 1000
    let inset: Double =
      setting.outlineWidth + setting.align * ((setting.shrinkSteps == nil ? gap : 0) - 2 * setting.outlineWidth)
    let baseline: Formula = (frame[1] + frame[3].times(0.5)).plus(setting.drop).rounded
    // A pixel font that is centred between two pixels goes to the right, as in the compositor.
    var label: RigLabel<Piece> = RigLabel(
      name: name, x: ((x.constant + inset + 0.001) * 1e4).rounded() / 1e4, y: baseline.constant, align: setting.align)
    if !x.isConstant { label.shift = mode.store.index(of: x.plus(-x.constant)) }
    label.shrinking = setting.shrinkSteps.map { steps in
      let room: Formula = frame[2].plus(-2 * setting.outlineWidth)
      return RigLabel.Shrinking(
        room: mode.store.index(of: room), steps: steps, middle: baseline.constant - (setting.drop * 2).rounded() / 2,
        gap: gap)
    }
    var spellings: [[Unicode.Scalar]: Unicode.Scalar] = [:]
    if let (value, steps) = texts {
      label.table = RigTable(formula: mode.store.index(of: steps.count > 1 ? value : 0), at: steps.map(\.at))
      label.texts = try steps.map {
        try spelling($0.content, asOneGlyph: steps.count == 1, avoiding: mode.options.glyphs, adding: &spellings)
      }
    }
    if name != nil {
      for scalar in characters.union(("0123456789" + mode.options.glyphs).unicodeScalars) where hasGlyph(for: scalar) {
        spellings[[scalar]] = scalar
      }
    }
    for (run, scalar) in spellings.sorted(by: { $0.value < $1.value }) {
      let text: String = String(String.UnicodeScalarView(run))
      label.glyphs[scalar] = try mode.glyphBaker.glyphs(of: text, in: setting)[component]
    }
    guard label.glyphs.values.contains(where: { $0.quads.contains { $0 != nil } }) || component == 0 else {
      return baked
    }
    let movement: Formula = baseline.plus(-baseline.constant)
    return mode.store.moving([.label(label, baked: mode.store.moving(baked, y: movement.times(-1)))], y: movement)
  }

  private func hasGlyph(for scalar: Unicode.Scalar) -> Bool {
    guard scalar != TextRun.blankMark, !scalar.needsShaping else { return false }
    return !setting.looks[0].run.font.isPixelFont || (try? Font.checkPixelFontHasGlyph(for: scalar)) != nil
  }

  /// Spells a text with a glyph for each digit, and one for each run of other characters, which keeps its kerning and
  /// its shaping. Such a run gets a code point for private use.
  private func spelling(
    _ text: String, asOneGlyph: Bool, avoiding hostGlyphs: String,
    adding spellings: inout [[Unicode.Scalar]: Unicode.Scalar]
  ) throws
    -> String
  {
    var runs: [[Unicode.Scalar]] = []
    var isAfterDigit: Bool = false
    for scalar in text.unicodeScalars {
      let isDigit: Bool = !asOneGlyph && ("0"..."9").contains(scalar) && runs.last?.last != TextRun.blankMark
      if runs.isEmpty || isDigit || isAfterDigit { runs.append([]) }
      runs[runs.count - 1].append(scalar)
      isAfterDigit = isDigit
    }
    let scalars: [Unicode.Scalar] = try runs.map { run in
      if let known = spellings[run] { return known }
      // Icon fonts use these code points too.
      let free: Unicode.Scalar? = (0xE000...0xF8FF as ClosedRange<UInt32>).reversed().lazy.compactMap(
        Unicode.Scalar.init
      ).first { [spellings] in
        !characters.contains($0) && !hostGlyphs.unicodeScalars.contains($0) && !spellings.values.contains($0)
      }
      guard let scalar = run.count == 1 ? run[0] : free, spellings.count < 1000 else {
        throw Inexpressible("has too many words")
      }
      spellings[run] = scalar
      return scalar
    }
    return String(String.UnicodeScalarView(scalars))
  }
}

extension Unicode.Scalar {
  /// Whether the character belongs to a script that runs from right to left, or whose letters change with their
  /// neighbours. A player cannot set those one by one.
  var needsShaping: Bool {
    [0x0590...0x109F, 0x1780...0x18AF, 0xFB1D...0xFDCF, 0xFDF0...0xFDFF, 0xFE70...0xFEFC].contains {
      $0.contains(Int(value))
    }
  }
}
