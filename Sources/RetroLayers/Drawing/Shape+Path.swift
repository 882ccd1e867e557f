import RetroPlatform

extension Shape {
  /// Outlines of lines, curves and arcs. See ``Shape/path(_:)-((Shape.Path)->Void)``.
  public struct Path: Hashable, Sendable {
    package enum Segment: Hashable, Sendable {
      case move(Point)
      case line(Point)
      case curve(Point, Point, end: Point)
      case close

      package func mapped(by place: (Point) -> Point) -> Segment {
        switch self {
        case .move(let point): .move(place(point))
        case .line(let point): .line(place(point))
        case .curve(let first, let second, let end): .curve(place(first), place(second), end: place(end))
        case .close: .close
        }
      }
    }

    package private(set) var segments: [Segment] = []
    private var isOpen: Bool = false

    package init() {}

    /// Starts a new outline.
    public mutating func move(to point: Point) {
      segments.append(.move(point))
      isOpen = true
    }

    /// Adds a straight edge, or starts an outline if none is open.
    public mutating func addLine(to point: Point) {
      if isOpen { segments.append(.line(point)) } else { move(to: point) }
    }

    /// Adds a cubic Bézier curve.
    public mutating func addCurve(to point: Point, control1: Point, control2: Point) {
      if !isOpen { move(to: control1) }
      segments.append(.curve(control1, control2, end: point))
    }

    /// Adds a line to the start of an arc, and then the arc.
    ///
    /// - Parameters:
    ///   - center: The circle's centre.
    ///   - radius: Its radius.
    ///   - start: Degrees clockwise from the top.
    ///   - span: The degrees to turn through, at most 360. A negative span runs anticlockwise.
    public mutating func addArc(center: Point, radius: Double, start: Double = 0, span: Double = 360) {
      // Curves of at most 45° stay within five millionths of the radius. A NaN span is rejected later, by validation.
      let span = span.clamped(to: -360...360)
      let count = span.isNaN ? 1 : max(Int((abs(span) / 45).rounded(.up)), 1)
      let step = span / Double(count)
      let handle = radius * 4 / 3 * tan(step * .pi / 720)
      addLine(to: center + Point(bearing: start) * radius)
      for index in 0..<count {
        let from = start + step * Double(index)
        let to = start + step * Double(index + 1)
        let end = center + Point(bearing: to) * radius
        addCurve(
          to: end, control1: center + Point(bearing: from) * radius + Point(bearing: from + 90) * handle,
          control2: end - Point(bearing: to + 90) * handle)
      }
    }

    /// Joins the open outline to its start.
    public mutating func close() {
      if isOpen { segments.append(.close) }
      isOpen = false
    }

    /// Every point, the curves' controls too.
    var points: [Point] {
      var points: [Point] = []
      points.reserveCapacity(3 * segments.count)
      for segment in segments {
        switch segment {
        case .move(let point), .line(let point):
          points.append(point)
        case .curve(let first, let second, let end):
          points.append(first)
          points.append(second)
          points.append(end)
        case .close:
          break
        }
      }
      return points
    }

    /// Adds the outlines of another path.
    mutating func append(_ other: Path) {
      segments += other.segments
      isOpen = other.isOpen
    }

    package func mapped(by place: (Point) -> Point) -> Path {
      var path = self
      path.segments = segments.map { $0.mapped(by: place) }
      return path
    }
  }
}
