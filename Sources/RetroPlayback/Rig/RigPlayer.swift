/// Turns a rig's items into the quads of one frame. The players in other languages are held to this one.
package struct RigPlayer<Page: Hashable & Sendable> {
  package typealias Quad = RigQuad<Page>

  /// The texts that the host has given to labels, by their names.
  package var texts: [String: String] = [:]
  private var evaluator: FormulaEvaluator
  /// The index in a rectangle of its position along the bar. Its length follows two later.
  private let axis: Int
  private let thickness: Double

  /// `thickness` is the picture's size across the bar, in pixels before the zoom.
  package init(formulas: [RigFormula], isVertical: Bool, thickness: Int) {
    evaluator = FormulaEvaluator(formulas)
    axis = isVertical ? 1 : 0
    self.thickness = Double(thickness)
  }

  /// What to draw, bottom first, cut to the picture and before the zoom.
  package mutating func quads(of items: [RigItem<Page>], with inputs: RigInputs) -> [Quad] {
    evaluator.start(with: inputs)
    return resolve(items).compactMap {
      $0.isTurned
        ? $0 : $0.cropped(to: 0, Double(inputs.length), along: axis)?.cropped(to: 0, thickness, along: 1 - axis)
    }
  }

  /// Whether the last quads depend on the time.
  package var readsTime: Bool { evaluator.readsTime }

  package mutating func values(of formulas: [Int], with inputs: RigInputs) -> [Double] {
    evaluator.start(with: inputs)
    return formulas.map { evaluator.value(of: $0) }
  }

  private mutating func resolve(_ items: [RigItem<Page>]) -> [Quad] {
    var quads: [Quad] = []
    for item in items { quads += resolve(item) }
    return quads
  }

  private mutating func resolve(_ item: RigItem<Page>) -> [Quad] {
    switch item {
    case .quad(var quad):
      if let edges = quad.edges {
        let start: Double = evaluator.value(of: edges[0])
        quad.target[axis] += start
        quad.target[axis + 2] += evaluator.value(of: edges[1]) - start
        quad.edges = nil
      }
      return quad.target[axis + 2] > 0 ? [quad] : []
    case .choice(let table, let steps):
      return resolve(steps[choose(by: table)])
    case .flipBook(let table, let frames, let items):
      guard let frame = frames[choose(by: table)] else { return [] }
      return resolve(items).map { Quad(page: frame, source: $0.source, target: $0.target, opacity: $0.opacity) }
    case .group(let group, let items):
      return resolve(items, in: group)
    case .slide(let start, let end, let beyond, let items):
      let span: (start: Double, end: Double) = (evaluator.value(of: start), evaluator.value(of: end))
      guard span.end - span.start >= 1 else { return [] }
      return resolve(items).flatMap { $0.sliding(from: span.start, to: span.end, beyond: beyond, along: axis) }
    case .label(let label, let baked):
      if let name = label.name, let text = texts[name] { return spell(text, as: label) }
      guard let table = label.table else { return resolve(baked) }
      return spell(label.texts[choose(by: table)], as: label)
    }
  }

  private mutating func choose(by table: RigTable) -> Int {
    table.at.lastIndex(notAbove: evaluator.value(of: table.formula))
  }

  private mutating func value(of formula: Int?, else plain: Double) -> Double {
    guard let formula else { return plain }
    return evaluator.value(of: formula)
  }

  private mutating func resolve(_ items: [RigItem<Page>], in group: RigGroup) -> [Quad] {
    let fade: Double = value(of: group.opacity, else: 1)
    guard fade > 0 else { return [] }
    let color: SIMD3<Double> = SIMD3(
      value(of: group.tint?.x, else: 1), value(of: group.tint?.y, else: 1), value(of: group.tint?.z, else: 1))
    let turn: SIMD2<Double> = SIMD2(value(of: group.turn?.x, else: 1), value(of: group.turn?.y, else: 0))
    let offset: SIMD2<Double> = SIMD2(value(of: group.x, else: 0), value(of: group.y, else: 0))
    var quads: [Quad] = resolve(items)
    for index in quads.indices {
      quads[index].opacity *= fade
      quads[index].tint *= color
      quads[index].turn = quads[index].turn.turned(by: turn)
      quads[index].target.lowHalf = quads[index].target.lowHalf.turned(by: turn) + offset
    }
    return quads
  }

  private mutating func spell(_ text: String, as label: RigLabel<Page>) -> [Quad] {
    let glyphs: [RigGlyph<Page>] = text.unicodeScalars.flatMap(label.glyphs(for:))
    let width: Double = glyphs.reduce(-(label.shrinking?.gap ?? 0)) { $0 + $1.advance }
    var scale: Double = 1
    if let shrinking = label.shrinking, width > 0 {
      scale = min(max(evaluator.value(of: shrinking.room), 0) / width, 1)
      let steps: Double = Double(shrinking.steps)
      if steps > 0 { scale = max((scale * steps + 1e-4).rounded(.down), 1) / steps }
    }
    let middle: Double = label.shrinking?.middle ?? 0
    var quads: [Quad] = []
    // All outlines lie under all faces.
    for part in 0..<2 {
      var pen: Double = label.x + value(of: label.shift, else: 0) - label.align * width * scale
      for glyph in glyphs {
        defer { pen += glyph.advance * scale }
        let places: Double = Double(glyph.quads.count / 2)
        let place: Double = (pen * places).roundedHalfUp
        let pixel: Double = (place / places).rounded(.down)
        guard var quad = glyph.quads[2 * Int(place - pixel * places) + part] else { continue }
        let box: RigRect = quad.target
        let left: Double = (box[0] * scale).roundedHalfUp
        let top: Double = (middle + (label.y + box[1] - middle) * scale).roundedHalfUp
        let right: Double = ((box[0] + box[2]) * scale).roundedHalfUp
        let bottom: Double = (middle + (label.y + box[1] + box[3] - middle) * scale).roundedHalfUp
        quad.target = RigRect(pixel + left, top, right - left, bottom - top)
        quads.append(quad)
      }
    }
    return quads
  }
}

extension RigLabel {
  /// A character's glyph, or its stand-in: a gap for a space, and otherwise the ten digits on top of one another.
  fileprivate func glyphs(for character: Unicode.Scalar) -> [RigGlyph<Page>] {
    if let glyph = glyphs[character] { return [glyph] }
    let digits: [RigGlyph<Page>] = "0123456789".unicodeScalars.compactMap { glyphs[$0] }
    let stacked: [RigGlyph<Page>] = character == " " ? [] : digits.map { RigGlyph(advance: 0, quads: $0.quads) }
    return stacked + [RigGlyph(advance: digits.first?.advance ?? 0, quads: [nil, nil])]
  }
}

extension RigQuad {
  /// The part of the quad that lies between two positions on an axis, if there is one.
  fileprivate func cropped(to start: Double, _ end: Double, along axis: Int) -> RigQuad? {
    showing(from: max(target[axis], start), to: min(target[axis] + target[axis + 2], end), along: axis)
  }

  /// The quad with other edges on an axis, and the source that belongs there.
  private func showing(from start: Double, to end: Double, along axis: Int) -> RigQuad? {
    guard start < end else { return nil }
    let ratio: Double = source[axis + 2] / target[axis + 2]
    var part: RigQuad = self
    part.source[axis] += (start - target[axis]) * ratio
    part.source[axis + 2] = (end - start) * ratio
    part.target[axis] = start
    part.target[axis + 2] = end - start
    return part
  }

  /// Stretches the source from `start` to `end`, and returns what shows of that through the target.
  fileprivate func sliding(from start: Double, to end: Double, beyond: RigSlideEnds, along axis: Int) -> [RigQuad] {
    let window: (start: Double, end: Double) = (target[axis], target[axis] + target[axis + 2])
    func part(from low: Double, to high: Double, source offset: Double, _ length: Double) -> RigQuad? {
      var whole: RigQuad = self
      whole.source[axis] += offset
      whole.source[axis + 2] = length
      whole.target[axis] = low
      whole.target[axis + 2] = high - low
      return whole.showing(
        from: max(low.roundedHalfUp, window.start), to: min(high.roundedHalfUp, window.end), along: axis)
    }
    let size: Double = source[axis + 2]
    let period: Double = end - start
    var parts: [RigQuad?] = []
    if beyond == .repeat {
      var copy: Double = ((window.start - start) / period).rounded(.down)
      while start + copy * period < window.end {
        parts.append(part(from: start + copy * period, to: start + (copy + 1) * period, source: 0, size))
        copy += 1
      }
    } else {
      if beyond == .pad { parts.append(part(from: window.start, to: start.roundedHalfUp, source: 0, 1)) }
      parts.append(part(from: start, to: end, source: 0, size))
      if beyond == .pad { parts.append(part(from: end.roundedHalfUp, to: window.end, source: size - 1, 1)) }
    }
    return parts.compactMap { $0 }
  }
}

extension Double {
  /// Every language can round this way, whereas their own functions differ on halves.
  var roundedHalfUp: Double { (self + 0.5).rounded(.down) }
}
