import RetroProgressBar

/// Where a piece lies in the atlas.
package struct Place: Sendable {
  let page: Int
  let x: Int
  let y: Int

  package init(page: Int, x: Int, y: Int) {
    self.page = page
    self.x = x
    self.y = y
  }
}

extension RiggedBar {
  /// The bar in version 1 of the format.
  package func json(places: [Piece: Place]) throws -> JSON {
    let size = try scene.pixelSize()
    let writer = ItemWriter(places: places, glyphs: glyphs, zoom: scene.zoom)
    let modes: JSON = [
      "by": "indeterminate", "at": [0, 1], "steps": [writer.json(determinate), writer.json(marquee)],
    ]
    let start: JSON = ["indeterminate": scene.awaitsValue ? "untilValue" : true]
    let head: JSON = [
      "size": [.integer(size.width), .integer(size.height)], "scale": .number(scene.scale * Double(scene.zoom)),
      "smooth": .boolean(scene.isFilteredSmoothly),
      "values": .object(try scene.values.keys.sorted().map { ($0, try json(ofValueNamed: $0)) }),
    ]
    return head.adding(scene.isIndeterminate ? start : [:])
      .adding(["draw": determinate == marquee ? writer.json(determinate) : [modes]])
  }

  private func json(ofValueNamed name: String) throws -> JSON {
    let rules: [ValueRule] = try scene.valueRules.get()
    let rule: ValueRule = rules[try rules.index(ofValueNamed: name)]
    guard let value = rule.follower else { return .number(rule.start ?? 0) }
    let count = value.curve == .linear ? 1 : 128
    let samples = (0...count).map { (value.curve.progress(at: Double($0) / Double(count)) * 1e5).rounded() / 1e5 }
    var members: JSON.Members = [
      ("delay", .number(value.delay)), ("duration", .number(value.duration)),
      ("curve", .array(samples.map(JSON.number))),
    ]
    if let start = rule.start { members.append(("start", .number(start))) }
    if value.side != 0 { members.append(("lags", value.side > 0 ? "falls" : "rises")) }
    if let leader = scene.values.keys.first(where: { $0.normalized == rules[value.leader].name }) {
      members.append(("of", .string(leader)))
    }
    return .object(members)
  }
}

private struct ItemWriter {
  let places: [Piece: Place]
  let glyphs: [GlyphBaker.Style: [(character: String, glyph: Glyph)]]
  /// Pixel art is stored small, and its quads enlarge it.
  let zoom: Int

  func json(_ items: [Item]) -> JSON { .array(items.map(json)) }

  private func json(_ item: Item) -> JSON {
    switch item {
    case .quad(let quad):
      return json(quad)
    case .choice(let input, let steps):
      return table(by: input, at: steps.map(\.at)).adding(["steps": .array(steps.map { json($0.content) })])
    case .flipBook(let period, let frames, let items):
      let origins = frames.map { frame in
        frame.content.flatMap { places[$0] }.map { JSON.array([$0.page, $0.x, $0.y].map(JSON.integer)) } ?? .null
      }
      return table(by: .time(period: period), at: frames.map(\.at)).adding([
        "origins": .array(origins), "of": json(items),
      ])
    case .label(let label, let baked):
      let table: JSON.Members = glyphs[label.style, default: []].map { character, glyph in
        (character, [length(glyph.advance), glyph.outline.map(json) ?? .null, glyph.face.map(json) ?? .null])
      }
      return [
        "label": .string(label.name), "baked": json(baked), "x": length(label.x), "y": .integer(label.y * zoom),
        "align": .number(label.align), "glyphs": .object(table),
      ]
    }
  }

  private func json(_ quad: Quad) -> JSON {
    let place = quad.piece.flatMap { places[$0] } ?? Place(page: 0, x: 0, y: 0)
    let rects = [quad.source.moved(x: place.x, y: place.y), quad.target.scaled(by: zoom)]
    let numbers = [place.page] + rects.flatMap { [$0.x, $0.y, $0.width, $0.height] }
    return .array(numbers.map(JSON.integer) + (quad.opacity < 1 ? [.number(quad.opacity)] : []))
  }

  private func length(_ pixels: Double) -> JSON { .number((pixels * Double(zoom) * 1000).rounded() / 1000) }

  private func table(by input: Input, at readings: [Double]) -> JSON {
    let head: JSON =
      switch input {
      case .value: ["by": "value"]
      case .named(let name): ["by": "values.\(name)"]
      case .time(let period): ["by": "time", "period": .number(period)]
      }
    return head.adding(["at": .array(readings.map(JSON.number))])
  }
}
