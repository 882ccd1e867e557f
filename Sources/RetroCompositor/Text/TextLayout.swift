import CRetroCairo
import RetroLayers

/// One line of text, laid out once. Lengths are points, from the left end of the baseline.
final class TextLayout {
  struct Key: Hashable {
    let string: String
    var font: Font
    let scale: Double
    let isAntialiased: Bool

    /// Hashes only some fields. The others are slow to hash, and rarely the only difference between two keys.
    func hash(into hasher: inout Hasher) {
      hasher.combine(string)
      hasher.combine(font.size)
    }
  }

  struct Glyph {
    let index: UInt
    var advance: Double
    var offset: Point = Point(x: 0, y: 0)
    let isDigit: Bool
    /// Whether the glyph takes up its advance without being drawn.
    let isBlank: Bool

    init(_ index: UInt, advance: Double, at place: Int, in line: TextLine) {
      self.index = index
      self.advance = advance
      isDigit = line.isDigit(at: place)
      isBlank = line.isBlank(at: place)
    }
  }

  /// Neighbouring glyphs of one font, from left to right.
  struct Run {
    let font: SizedFont
    var glyphs: [Glyph]
    /// Whether the glyphs are colour glyphs, such as emoji.
    var hasColors: Bool = false
  }

  /// Larger glyphs are legible without hints.
  private static let largestHintedPixels: Double = 64

  let key: Key
  private(set) var runs: [Run] = []
  /// Text that is aligned with the pixels is stored as these rectangles, in pixels, instead of as glyph runs.
  private(set) var blocks: [PixelRect] = []
  private(set) var width: Double = 0
  private(set) var ascent: Double = 0
  private(set) var descent: Double = 0
  private(set) var ink: Rect = Rect(around: [])

  var hasColors: Bool { runs.contains(where: \.hasColors) }

  /// The layout's approximate size in memory.
  var byteCount: Int {
    runs.reduce(512 + blocks.count * MemoryLayout<PixelRect>.stride) {
      $0 + $1.glyphs.count * MemoryLayout<Glyph>.stride
    }
  }

  init(_ key: Key) throws {
    self.key = key
    let line = TextLine(key.string)
    if let font = try key.font.blockFont() {
      try layOutBlocks(of: line, in: font)
    } else {
      try layOutGlyphs(of: line)
    }
    try (width * key.scale).checked(in: -Limits.coordinate...Limits.coordinate, as: "a label's width in pixels")
    ink = try measureInk(scale: key.scale)
    if ink.isEmpty, runs.contains(where: \.font.hasColors), !line.string.allSatisfy(\.isWhitespace) {
      throw RetroBarError(
        "text: the colour font draws nothing for \(line.string.quoted); COLR version 1 needs Cairo 1.18, so try another font"
      )
    }
  }

  /// Returns each run's visible glyphs, positioned for a baseline that begins at `start`.
  func glyphs(from start: Point) -> [[cairo_glyph_t]] {
    var x = start.x
    return runs.map { run in
      run.glyphs.compactMap { glyph in
        defer { x += glyph.advance }
        return glyph.isBlank
          ? nil : cairo_glyph_t(index: glyph.index, x: x + glyph.offset.x, y: start.y + glyph.offset.y)
      }
    }
  }

  private func layOutBlocks(of line: TextLine, in font: any BlockFont) throws {
    let whole = try font.glyph(for: line, in: key.font)
    let nearestZoom = Int((key.font.size * key.scale / Double(font.metrics.em)).rounded())
    let zoom = key.font.size > 0 ? max(nearestZoom, 1) : 0
    blocks = whole.blocks.map { $0.scaled(by: zoom) }
    width = Double(whole.advance * zoom) / key.scale
    ascent = Double(font.metrics.ascent * zoom) / key.scale
    descent = Double(font.metrics.descent * zoom) / key.scale
  }

  private func layOutGlyphs(of line: TextLine) throws {
    let face = try Typeface.of(key.font)
    if let control = line.string.unicodeScalars.first(where: {
      !face.hasGlyph(for: $0) && ($0.properties.generalCategory == .control || $0.properties.isNoncharacterCodePoint)
    }) {
      throw RetroBarError("text: a label is one line, and has no glyph for \(control.title); take it out")
    }
    let pixels = key.font.size * key.scale
    guard pixels >= 0.05 else { return }
    let scalarNeedingPango = line.string.first { !face.drawsPlainly($0) }?.unicodeScalars.first
    let isOneBit = !(key.isAntialiased && key.font.isSmooth) && pixels <= Self.largestHintedPixels
    func sized(_ face: OpaquePointer, factor: Double, isHinted: Bool) throws -> SizedFont {
      let edges: SizedFont.Edges = isOneBit ? (isHinted ? .hinted : .hard) : .smooth
      return try SizedFont(face: face, size: key.font.size * factor, scale: key.scale, edges: edges)
    }
    let font = try sized(face.handle, factor: 1, isHinted: true)
    ascent = font.metrics.ascent
    descent = font.metrics.descent
    if let scalarNeedingPango {
      // The golden images hold shaped text without hinting, so shaped text is hinted only if the font is not smooth.
      runs = try Shaper.runs(of: line, in: face, font: key.font, by: .pango(neededFor: scalarNeedingPango)) {
        try sized($0, factor: $1, isHinted: !key.font.isSmooth)
      }
    } else {
      let glyphs = zip(try font.glyphs(of: line.string), line.scalarOffsets).map {
        Glyph($0, advance: font.extents(of: $0).advance, at: $1, in: line)
      }
      runs = [Run(font: font, glyphs: glyphs)]
    }
    runs = runs.flatMap(\.partedByColor)
    if key.font.isTabular { try evenOutDigits(scale: key.scale) }
    width = runs.reduce(0) { $1.glyphs.reduce($0) { $0 + $1.advance } }
    if isOneBit, !hasColors { try turnIntoBlocks(scale: key.scale) }
  }

  private func evenOutDigits(scale: Double) throws {
    for (index, run) in runs.enumerated() where run.glyphs.contains(where: \.isDigit) {
      // The width is rounded to Cairo's 1/256-pixel grid, so that adding a digit does not change how other glyphs
      // round.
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
        let x = (glyph.x * scale + 0.501).floor
        let y = (glyph.y * scale + 0.501).floor
        blocks += try run.font.blocks(of: glyph.index).map {
          PixelRect(x: $0.x + x, y: $0.y + y, width: $0.width, height: 1)
        }
      }
    }
    runs = []
  }

  private func measureInk(scale: Double) throws -> Rect {
    let box: PixelRect = blocks.reduce(.zero) { $0.union($1) }
    let inPixels = Rect(x: Double(box.x), y: Double(box.y), width: Double(box.width), height: Double(box.height))
    var corners: [Point] = box.isEmpty ? [] : inPixels.corners.map { $0 * (1 / scale) }
    for (run, glyphs) in zip(runs, glyphs(from: Point(x: 0, y: 0))) {
      for glyph in glyphs {
        let ink = run.font.colorGlyphBounds(of: glyph.index) ?? run.font.extents(of: glyph.index).ink
        let place = Point(x: glyph.x, y: glyph.y)
        if !ink.isEmpty { corners += [place + Point(x: ink.x, y: ink.y), place + Point(x: ink.maxX, y: ink.maxY)] }
      }
      try run.font.checkStatus()
    }
    return Rect(around: corners)
  }
}

extension TextLayout.Run {
  /// The run split into colour glyphs and plain glyphs. A colour font may have both, and plain ones take the label's
  /// colour.
  fileprivate var partedByColor: [Self] {
    guard font.hasColors else { return [self] }
    return glyphs.reduce(into: []) { parts, glyph in
      let isPicture = font.colorGlyphBounds(of: glyph.index) != nil
      if parts.last?.hasColors != isPicture { parts.append(Self(font: font, glyphs: [], hasColors: isPicture)) }
      parts[parts.count - 1].glyphs.append(glyph)
    }
  }
}
