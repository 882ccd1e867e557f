import RetroPlatform

/// A path that is filled or stroked. Placing it changes only its maps, so the path's storage is shared by all frames.
package struct Figure: Hashable, Sendable {
  /// A line that is centred on a path.
  package struct Pen: Hashable, Sendable {
    /// As in SVG: a corner that would reach further than this many half widths is cut off.
    package static let miterLimit: Double = 4

    package var width: Double
    package var hasRoundCaps: Bool = false
    package var hasRoundJoins: Bool = false

    /// How far from the path the line can reach.
    var reach: Double { width / 2 * (hasRoundJoins ? 1 : Self.miterLimit) }
  }

  package let path: Shape.Path
  /// Around all the path's points. It is not a number if one of them is not.
  private let hull: Rect
  /// From the path's coordinates to the pen's.
  package var fit: Basis = .identity
  /// From the pen's coordinates to the drawing's.
  package var basis: Basis = .identity
  package var isEvenOdd: Bool = false
  /// Nil for a fill.
  package var pen: Pen?
  /// The shares of the length between which the pen draws, or nil for all. Past 1 it starts a second lap.
  package var trace: Range<Double>?

  package init(_ path: Shape.Path) {
    self.path = path
    let points: [Point] = path.points
    hull =
      points.allSatisfy { ($0.x + $0.y).isFinite } ? Rect(around: points) : Rect(x: .nan, y: .nan, width: 1, height: 1)
  }

  var bounds: Rect { basis.place(fit.place(hull).inset(by: -(pen?.reach ?? 0))) }

  var isEmpty: Bool { path.segments.isEmpty || pen?.width == 0 || trace?.isEmpty == true || basis.isFlat }
}

extension Shape {
  /// The outlines of SVG path data, with its units as points.
  public static func path(_ data: PathData) -> Shape { Shape(data.figure) }

  /// Returns the area of a line that is centred on the shape's outlines.
  public func stroked(width: Double, hasRoundCaps: Bool = false, hasRoundJoins: Bool = false) -> Shape {
    var line: Figure = figure
    line.pen = Figure.Pen(width: width, hasRoundCaps: hasRoundCaps, hasRoundJoins: hasRoundJoins)
    return Shape(line)
  }

  package init(_ figure: Figure) {
    self.init(outline: .figure(figure))
  }

  /// The figure and its pen, if the shape is a stroke.
  package var stroke: (figure: Figure, pen: Figure.Pen)? {
    guard case .figure(let figure) = outline, let pen = figure.pen else { return nil }
    return (figure, pen)
  }

  /// All that lies in `rect` but in none of `holes`, which are arcs or paths that do not overlap.
  static func rectangle(_ rect: Rect, without holes: [Shape]) -> Shape {
    var path: Shape.Path = RoundedRect(rect, clamping: 0).path
    for hole in holes where !hole.isEmpty { path.append(hole.figure.path) }
    var figure: Figure = Figure(path)
    figure.isEvenOdd = true
    return Shape(figure)
  }

  /// The same area as a figure.
  var figure: Figure {
    switch outline {
    case .rounded(let outer, let hole):
      var path: Shape.Path = outer.path
      if let hole { path.append(hole.path) }
      var figure: Figure = Figure(path)
      figure.isEvenOdd = hole != nil
      return figure
    case .arc(let arc): return Figure(arc.path)
    case .path(let path): return Figure(path)
    case .figure(let figure): return figure
    }
  }
}

extension RoundedRect {
  /// Clockwise from the middle of the top.
  var path: Shape.Path {
    var path: Shape.Path = Shape.Path()
    // In a lens the arcs meet before they have turned a quarter.
    let first: Double = radius > 0 ? asin(max(0, 1 - rect.width / 2 / radius)) * 180 / .pi : 0
    let last: Double = radius > 0 ? max(acos(max(0, 1 - rect.height / 2 / radius)) * 180 / .pi, first) : 0
    func addCorner(x: Double, y: Double, start: Double) {
      guard radius > 0 else { return path.addLine(to: Point(x: x, y: y)) }
      path.addArc(center: Point(x: x, y: y), radius: radius, start: start, span: last - first)
    }
    path.move(to: Point(x: rect.center.x, y: rect.y + radius * (1 + Point(bearing: first).y)))
    addCorner(x: rect.maxX - radius, y: rect.y + radius, start: first)
    addCorner(x: rect.maxX - radius, y: rect.maxY - radius, start: 180 - last)
    addCorner(x: rect.x + radius, y: rect.maxY - radius, start: 180 + first)
    addCorner(x: rect.x + radius, y: rect.y + radius, start: 360 - last)
    path.close()
    guard lean != Point(x: 0, y: 0) else { return path }
    return path.mapped { $0 + Point(x: lean.x * ($0.y - rect.center.y), y: lean.y * ($0.x - rect.center.x)) }
  }
}
