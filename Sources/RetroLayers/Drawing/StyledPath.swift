import RetroPlatform

/// A path with a fill rule or a stroke style. Transforming it changes only its matrices, so all frames
/// share the path's storage.
package struct StyledPath: Hashable, Sendable {
  /// The width, caps and joins of a stroke, which is centred on the path.
  package struct StrokeStyle: Hashable, Sendable {
    /// As in SVG: a corner that would reach further than this many half widths is cut off.
    package static let miterLimit: Double = 4

    package var width: Double
    package var hasRoundCaps: Bool = false
    package var hasRoundJoins: Bool = false

    /// How far from the path the line can reach.
    var reach: Double { width / 2 * (hasRoundJoins ? 1 : Self.miterLimit) }
  }

  package let path: Shape.Path
  /// The bounding box of all the path's points, including control points. It is NaN if any point is not finite.
  private let hull: Rect
  /// The map from the path's coordinates to those in which it is stroked. It does not affect the stroke's width.
  package var fit: AffineMatrix = .identity
  /// The map from the coordinates in which the path is stroked to the drawing's. It transforms the stroke too.
  package var matrix: AffineMatrix = .identity
  package var isEvenOdd: Bool = false
  /// Nil for a fill.
  package var strokeStyle: StrokeStyle?
  /// The part that is stroked, as fractions of the path's length, or nil for all of it. Past 1, it wraps to the start.
  package var trace: Range<Double>?

  package init(_ path: Shape.Path) {
    self.path = path
    let points: [Point] = path.points
    hull =
      points.allSatisfy { ($0.x + $0.y).isFinite } ? Rect(around: points) : Rect(x: .nan, y: .nan, width: 1, height: 1)
  }

  var bounds: Rect { matrix.apply(to: fit.apply(to: hull).inset(by: -(strokeStyle?.reach ?? 0))) }

  var isEmpty: Bool { path.segments.isEmpty || strokeStyle?.width == 0 || trace?.isEmpty == true || matrix.isSingular }
}

extension Shape {
  /// The outlines of SVG path data, with its units as points.
  public static func path(_ data: PathData) -> Shape { Shape(data.styledPath) }

  /// Returns the area of a line that is centred on the shape's outlines.
  public func stroked(width: Double, hasRoundCaps: Bool = false, hasRoundJoins: Bool = false) -> Shape {
    var line: StyledPath = styledPath
    line.strokeStyle = StyledPath.StrokeStyle(width: width, hasRoundCaps: hasRoundCaps, hasRoundJoins: hasRoundJoins)
    return Shape(line)
  }

  package init(_ styledPath: StyledPath) {
    self.init(outline: .styledPath(styledPath))
  }

  /// The styled path and its stroke style, if the shape is a stroke.
  package var stroke: (styledPath: StyledPath, strokeStyle: StyledPath.StrokeStyle)? {
    guard case .styledPath(let styledPath) = outline, let strokeStyle = styledPath.strokeStyle else { return nil }
    return (styledPath, strokeStyle)
  }

  /// All that lies in `rect` but in none of `holes`, which are arcs or paths that do not overlap.
  static func rectangle(_ rect: Rect, without holes: [Shape]) -> Shape {
    var path: Shape.Path = RoundedRect(rect, clamping: 0).path
    for hole in holes where !hole.isEmpty { path.append(hole.styledPath.path) }
    var styledPath: StyledPath = StyledPath(path)
    styledPath.isEvenOdd = true
    return Shape(styledPath)
  }

  /// The shape as a styled path.
  var styledPath: StyledPath {
    switch outline {
    case .rounded(let outer, let hole):
      var path: Shape.Path = outer.path
      if let hole { path.append(hole.path) }
      var styledPath: StyledPath = StyledPath(path)
      styledPath.isEvenOdd = hole != nil
      return styledPath
    case .arc(let arc): return StyledPath(arc.path)
    case .path(let path): return StyledPath(path)
    case .styledPath(let styledPath): return styledPath
    }
  }
}

extension RoundedRect {
  /// The outline as a path, running clockwise from the middle of the top edge.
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
    guard skew != Point(x: 0, y: 0) else { return path }
    return path.mapped { $0 + Point(x: skew.x * ($0.y - rect.center.y), y: skew.y * ($0.x - rect.center.x)) }
  }
}
