import RetroPlatform

/// One line or cubic curve of a path.
package struct Edge {
  package let start: Point
  /// Nil for a line.
  package let controls: (first: Point, second: Point)?
  package let end: Point

  @inlinable package func point(at t: Double) -> Point { blossom(t, t, t) }

  /// The part between two parameters.
  package func part(from low: Double, to high: Double) -> Edge {
    Edge(
      start: point(at: low), controls: controls.map { _ in (blossom(low, low, high), blossom(low, high, high)) },
      end: point(at: high))
  }

  /// De Casteljau's construction, with a parameter of its own for each round.
  @inlinable package func blossom(_ a: Double, _ b: Double, _ c: Double) -> Point {
    func between(_ from: Point, _ to: Point, _ fraction: Double) -> Point { from * (1 - fraction) + to * fraction }
    guard let (first, second) = controls else { return between(start, end, a) }
    let middle: Point = between(first, second, a)
    return between(between(between(start, first, a), middle, b), between(middle, between(second, end, a), b), c)
  }

  /// Its ends, and the points where it turns back along an axis.
  package var extremes: [Point] {
    guard let (first, second) = controls else { return [start, end] }
    let turns: [Double] = [\Point.x, \Point.y].flatMap { axis -> [Double] in
      // The roots of the derivative, in the form that survives a vanishing `a`.
      let a: Double = (end - start + (first - second) * 3)[keyPath: axis]
      let b: Double = (start - first * 2 + second)[keyPath: axis]
      let c: Double = (first - start)[keyPath: axis]
      let q: Double = -b - (b < 0 ? -1 : 1) * (b * b - a * c).squareRoot()
      return [q / a, c / q]
    }
    return [start, end] + turns.filter { $0 > 0 && $0 < 1 }.map(point)
  }

  /// Halfway between the chord and the way round by the controls.
  var roughLength: Double {
    let chord: Double = (end - start).length
    guard let (first, second) = controls else { return chord }
    return (chord + (first - start).length + (second - first).length + (end - second).length) / 2
  }
}

extension Point {
  @inlinable package var length: Double { dot(self).squareRoot() }
}

extension Shape.Path {
  /// The runs of edges that hang together. A closed one ends with the line back to its start.
  package var outlines: [(edges: [Edge], isClosed: Bool)] {
    var outlines: [(edges: [Edge], isClosed: Bool)] = []
    var start: Point = Point(x: 0, y: 0)
    var position: Point = start
    func add(to end: Point, controls: (Point, Point)? = nil) {
      outlines[outlines.count - 1].edges.append(Edge(start: position, controls: controls, end: end))
      position = end
    }
    for segment in segments {
      switch segment {
      case .move(let point):
        outlines.append(([], false))
        start = point
        position = point
      case .line(let end):
        add(to: end)
      case .curve(let first, let second, let end):
        add(to: end, controls: (first, second))
      case .close:
        add(to: start)
        outlines[outlines.count - 1].isClosed = true
      }
    }
    return outlines
  }

  /// Carries the open outline on along an edge that starts where it ends.
  package mutating func add(_ edge: Edge) {
    guard let (first, second) = edge.controls else { return addLine(to: edge.end) }
    addCurve(to: edge.end, control1: first, control2: second)
  }
}
