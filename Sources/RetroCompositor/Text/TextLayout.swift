import CCairo
import RetroLayers

/// One line of text, laid out once. Lengths are points, from the left end of the baseline.
final class TextLayout {
  struct Key: Hashable {
    let string: String
    var font: Font
    let scale: Double
    let isAntialiased: Bool
  }

  struct Glyph {
    let index: UInt
    var advance: Double
    var offset: Point = Point(x: 0, y: 0)
    let isDigit: Bool
  }

  /// Neighbouring glyphs of one font, from left to right.
  struct Run {
    let font: SizedFont
    var glyphs: [Glyph]
    var hasColors: Bool = false
  }

  /// Scripts that run right to left or join their letters: Hebrew to Sinhala, Tibetan, Myanmar, Khmer and the Hebrew and
  /// Arabic presentation forms.
  private static let shapedScripts: [ClosedRange<UInt32>] = [
    0x0590...0x0DFF, 0x0F00...0x109F, 0x1780...0x17FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC,
  ]

  private(set) var runs: [Run] = []
  /// Lettering on whole pixels is these rectangles, in pixels, instead of glyphs.
  private(set) var blocks: [PixelRect] = []
  private(set) var width: Double = 0
  private(set) var ascent: Double = 0
  private(set) var descent: Double = 0
  private(set) var ink: Rect = Rect(around: [])

  var hasColors: Bool { runs.contains(where: \.hasColors) }

  init(_ key: Key) throws {
    if key.font.isPixelFont {
      let (line, zoom) = (
        try PixelFont.blocks(of: key.string, isBold: key.font.isBold), Int((key.font.size * key.scale / 8).rounded())
      )
      let factor = key.font.size > 0 ? max(zoom, 1) : 0
      blocks = line.map { $0.scaled(by: factor) }
      (width, ascent) = (
        Double(PixelFont.width(of: key.string, isBold: key.font.isBold) * factor) / key.scale,
        Double(PixelFont.height * factor) / key.scale
      )
    } else {
      try layOutGlyphs(key)
    }
    try (width * key.scale).checked(in: -Limits.coordinate...Limits.coordinate, as: "a label's width in pixels")
    let box: PixelRect = blocks.reduce(.zero) { $0.union($1) }
    let inPixels = Rect(x: Double(box.x), y: Double(box.y), width: Double(box.width), height: Double(box.height))
    var corners: [Point] = box.isEmpty ? [] : inPixels.corners.map { $0 * (1 / key.scale) }
    for (run, glyphs) in zip(runs, glyphs(from: Point(x: 0, y: 0))) {
      for glyph in glyphs {
        let (ink, place) = (run.font.extents(of: glyph.index).ink, Point(x: glyph.x, y: glyph.y))
        if !ink.isEmpty { corners += [place + Point(x: ink.x, y: ink.y), place + Point(x: ink.maxX, y: ink.maxY)] }
      }
      try run.font.checkStatus()
    }
    ink = Rect(around: corners)
  }

  /// Each run's glyphs in their places.
  func glyphs(from start: Point) -> [[cairo_glyph_t]] {
    var x = start.x
    return runs.map { run in
      run.glyphs.map { glyph in
        defer { x += glyph.advance }
        return cairo_glyph_t(index: glyph.index, x: x + glyph.offset.x, y: start.y + glyph.offset.y)
      }
    }
  }

  private func layOutGlyphs(_ key: Key) throws {
    let (face, scalars, pixels) = (try Typeface.of(key.font), key.string.unicodeScalars, key.font.size * key.scale)
    let stranger = scalars.first { scalar in
      !face.hasGlyph(for: scalar) || Self.shapedScripts.contains { $0.contains(scalar.value) }
    }
    if let control = scalars.first(where: {
      !face.hasGlyph(for: $0) && ($0.properties.generalCategory == .control || $0.properties.isNoncharacterCodePoint)
    }) {
      throw RetroBarError("text: a label is one line, and has no glyph for \(control.title); take it out")
    }
    guard pixels >= 0.05 else { return }
    // Larger glyphs are legible without hints.
    let isOneBit = !key.isAntialiased && pixels <= 64
    func sized(_ face: OpaquePointer, factor: Double) throws -> SizedFont {
      try SizedFont(face: face, size: key.font.size * factor, scale: key.scale, isOneBit: isOneBit)
    }
    let font = try sized(face.handle, factor: 1)
    (ascent, descent) = (font.metrics.ascent, font.metrics.descent)
    if let stranger {
      runs = try Pango.shared(neededFor: stranger).runs(
        of: key.string, font: key.font, family: face.families.first ?? "", sized: sized)
    } else {
      let glyphs = zip(try font.glyphs(of: key.string), scalars).map {
        Glyph(index: $0, advance: font.extents(of: $0).advance, isDigit: ("0"..."9").contains($1))
      }
      runs = [Run(font: font, glyphs: glyphs)]
    }
    if key.font.isTabular { try evenOutDigits(scale: key.scale) }
    width = runs.reduce(0) { $1.glyphs.reduce($0) { $0 + $1.advance } }
    if isOneBit, !hasColors { try turnIntoBlocks(scale: key.scale) }
  }

  private func evenOutDigits(scale: Double) throws {
    for (index, run) in runs.enumerated() where run.glyphs.contains(where: \.isDigit) {
      // On Cairo's grid, so that one more digit leaves the other glyphs rounded as they were.
      let widest =
        try run.font.glyphs(of: "0123456789").map {
          (run.font.extents(of: $0).advance * scale * 256).rounded() / 256 / scale
        }.max() ?? 0
      for (place, glyph) in run.glyphs.enumerated() where glyph.isDigit {
        runs[index].glyphs[place].offset.x += (widest - glyph.advance) / 2
        runs[index].glyphs[place].advance = widest
      }
    }
  }

  private func turnIntoBlocks(scale: Double) throws {
    for (run, glyphs) in zip(runs, glyphs(from: Point(x: 0, y: 0))) {
      for glyph in glyphs {
        let (x, y) = ((glyph.x * scale + 0.501).floor, (glyph.y * scale + 0.501).floor)
        blocks += try run.font.blocks(of: glyph.index, scale: scale).map {
          PixelRect(x: $0.x + x, y: $0.y + y, width: $0.width, height: 1)
        }
      }
    }
    runs = []
  }
}
