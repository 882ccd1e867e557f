import RetroPlatform

/// A position in points, with y pointing down.
public struct Point: Hashable, Sendable {
  /// The distance from the left and from the top.
  public var x: Double, y: Double

  /// Creates a point.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }
}

extension Point {
  /// The unit vector at `degrees` anticlockwise from east, exact at right angles.
  init(unitAt degrees: Double) {
    let radians: Double = (abs(degrees) <= 180 ? degrees : degrees.remainder(dividingBy: 360)) * .pi / 180
    let x = cos(radians)
    let y = -sin(radians)
    self.init(x: abs(x) < 1e-12 ? 0 : x, y: abs(y) < 1e-12 ? 0 : y)
  }

  /// The unit vector at `degrees` clockwise from the top.
  package init(bearing degrees: Double) {
    self.init(unitAt: 90 - degrees)
  }

  @inlinable package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
  @inlinable package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
  @inlinable package static func * (a: Point, factor: Double) -> Point { Point(x: a.x * factor, y: a.y * factor) }
  @inlinable package func dot(_ other: Point) -> Double { x * other.x + y * other.y }
}

/// A width and a height in points.
public struct Size: Hashable, Sendable {
  /// The extent in points.
  public var width: Double, height: Double

  /// Creates a size.
  public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }
}

/// A rectangle in points, with y pointing down.
public struct Rect: Hashable, Sendable {
  /// The top left corner and the size.
  public var x: Double, y: Double, width: Double, height: Double

  /// Creates a rectangle from its top left corner and its size.
  public init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(left: Double, top: Double, right: Double, bottom: Double) {
    self.init(x: left, y: top, width: max(right - left, 0), height: max(bottom - top, 0))
  }

  package init(around points: [Point]) {
    var least: Point = points.first ?? Point(x: 0, y: 0)
    var most: Point = least
    for point in points {
      least = Point(x: min(least.x, point.x), y: min(least.y, point.y))
      most = Point(x: max(most.x, point.x), y: max(most.y, point.y))
    }
    self.init(left: least.x, top: least.y, right: most.x, bottom: most.y)
  }

  /// The right edge.
  public var maxX: Double { x + width }
  /// The bottom edge.
  public var maxY: Double { y + height }
  /// The middle.
  public var center: Point { Point(x: x + width / 2, y: y + height / 2) }
  /// Whether the rectangle has no area.
  public var isEmpty: Bool { width <= 0 || height <= 0 }

  /// Returns the rectangle with every edge moved inwards, or outwards for a negative distance.
  public func inset(by distance: Double) -> Rect {
    inset(by: Insets(distance))
  }

  func inset(by insets: Insets) -> Rect {
    Rect(
      x: x + insets.left, y: y + insets.top, width: max(width - insets.left - insets.right, 0),
      height: max(height - insets.top - insets.bottom, 0))
  }

  /// The top left and bottom right corners.
  package var corners: [Point] { [Point(x: x, y: y), Point(x: maxX, y: maxY)] }

  package func intersection(_ other: Rect) -> Rect {
    Rect(left: max(x, other.x), top: max(y, other.y), right: min(maxX, other.maxX), bottom: min(maxY, other.maxY))
  }
}

/// Distances from the four edges of a rectangle, in points.
public struct Insets: Hashable, Sendable {
  /// The distance from one edge.
  public var top: Double, right: Double, bottom: Double, left: Double

  /// Creates insets, each 0 unless given.
  public init(top: Double = 0, right: Double = 0, bottom: Double = 0, left: Double = 0) {
    self.top = top
    self.right = right
    self.bottom = bottom
    self.left = left
  }

  /// Creates the same inset on every side.
  public init(_ distance: Double) {
    self.init(top: distance, right: distance, bottom: distance, left: distance)
  }
}

extension Rect {
  /// The corner and the size, for people to read.
  package var brief: String { "\(x.brief), \(y.brief), \(width.brief) × \(height.brief)" }
}
