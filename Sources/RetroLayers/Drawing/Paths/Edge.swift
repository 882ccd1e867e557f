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

  /// The curve's blossom (polar form): de Casteljau's algorithm with a separate parameter for each round.
  @inlinable package func blossom(_ a: Double, _ b: Double, _ c: Double) -> Point {
    func between(_ from: Point, _ to: Point, _ fraction: Double) -> Point { from * (1 - fraction) + to * fraction }
    guard let (first, second) = controls else { return between(start, end, a) }
    let middle: Point = between(first, second, a)
    return between(between(between(start, first, a), middle, b), between(middle, between(second, end, a), b), c)
  }

  /// The end points, and the points at which x or y has a local extreme.
  package var extremes: [Point] {
    guard let (first, second) = controls else { return [start, end] }
    let turns: [Double] = [\Point.x, \Point.y].flatMap { axis -> [Double] in
      // The roots of the derivative, by the form of the quadratic formula that is stable as `a` approaches 0.
      let a: Double = (end - start + (first - second) * 3)[keyPath: axis]
      let b: Double = (start - first * 2 + second)[keyPath: axis]
      let c: Double = (first - start)[keyPath: axis]
      let q: Double = -b - (b < 0 ? -1 : 1) * (b * b - a * c).squareRoot()
      return [q / a, c / q]
    }
    return [start, end] + turns.filter { $0 > 0 && $0 < 1 }.map(point)
  }

  /// An estimate of the length: the mean of the chord and the control polygon.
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
  /// The subpaths, as lists of connected edges. A closed subpath ends with the line back to its start.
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

  /// Extends the open outline by an edge that starts at the current point.
  package mutating func add(_ edge: Edge) {
    guard let (first, second) = edge.controls else { return addLine(to: edge.end) }
    addCurve(to: edge.end, control1: first, control2: second)
  }
}
