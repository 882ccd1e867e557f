import RetroProgressBar

// The player by which the exporter measures its own work.
extension [Item] {
  func quads(at moment: Moment) -> [Quad] {
    flatMap { item -> [Quad] in
      switch item {
      case .quad(let quad):
        return [quad]
      case .choice(let input, let steps):
        return steps.content(at: moment[input]).quads(at: moment)
      case .flipBook(let period, let frames, let items):
        guard let frame = frames.content(at: moment[.time(period: period)]) else { return [] }
        return items.quads(at: moment).map {
          Quad(piece: frame, source: $0.source, target: $0.target, opacity: $0.opacity)
        }
      case .label(_, let baked):
        return baked.quads(at: moment)
      }
    }
  }

  /// No frame has more quads than this, until a host gives a label a text.
  var mostQuads: Int {
    reduce(0) { count, item in
      switch item {
      case .quad: count + 1
      case .choice(_, let steps): count + (steps.map(\.content.mostQuads).max() ?? 0)
      case .flipBook(_, _, let items), .label(_, let items): count + items.mostQuads
      }
    }
  }
}

extension Picture {
  /// Quads without a piece draw from `frame`.
  mutating func paint(_ quads: [Quad], frame: Picture? = nil, isSmooth: Bool) {
    for quad in quads {
      guard let picture = quad.piece?.picture ?? frame else { continue }
      self.paint(picture, from: quad.source, to: quad.target, opacity: quad.opacity, isSmooth: isSmooth)
    }
  }
}
