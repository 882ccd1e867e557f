/// Colours that blend across the frame at any angle, or out from a centre.
public struct GradientLayer: LayerKind, ModifiableLayer {
  /// The coordinate space in which the angle is measured.
  public enum Space: String, CaseIterable, Sendable {
    /// On screen. The first and last stops touch opposite corners.
    case points
    /// In a square that is then stretched to the frame.
    case unit
  }

  /// The colours, from start to end.
  public var colors: [LayerColor]
  /// Where each colour lies, rising from 0 to 1. When empty, they are evenly spaced.
  public var locations: [Double]
  /// Degrees anticlockwise from east.
  public var angle: Double
  /// Where the angle is measured.
  public var space: Space
  /// Whether the colours run from the ``center`` out to an ellipse of the frame's size, instead of along the angle.
  public var isRadial: Bool = false
  /// The middle of a radial gradient, in fractions of the frame.
  public var center: Point = Point(x: 0.5, y: 0.5)

  public static let kind: String = "gradient"
  public static let summary: String = "Colours that blend across the frame at any angle, or out from a centre."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("colors", \.colors, "The colours, from start to end."),
    Property("locations", \.locations, in: 0...1, "Where each colour lies, rising from 0 to 1. Default: evenly."),
    Property("angle", \.angle, "Degrees anticlockwise from east; 270 runs from top to bottom."),
    Property("space", \.space, "points: the true angle on screen. unit: an angle that stretches with the frame."),
    Property(
      "shape", \.isRadial, names: ["linear": false, "radial": true],
      "radial runs from the center out to an ellipse of the frame's size."),
    Property("center", \.center, "The middle of a radial gradient, as [x, y] in fractions of the frame."),
  ]

  public init() {
    self.init(colors: [.progress, .track])
  }

  /// Creates a gradient, by default from top to bottom.
  public init(colors: [LayerColor], locations: [Double] = [], angle: Double = 270, space: Space = .points) {
    self.colors = colors
    self.locations = locations
    self.angle = angle
    self.space = space
  }

  /// Creates a gradient from `center` out to an ellipse of the frame's size.
  public init(radialColors colors: [LayerColor], locations: [Double] = [], center: Point = Point(x: 0.5, y: 0.5)) {
    self.init(colors: colors, locations: locations)
    isRadial = true
    self.center = center
  }

  public func validate() throws {
    try Gradient.validateStops(count: colors.count, locations: locations)
  }

  public func drawing(in context: LayerContext) -> Drawing {
    let frame = context.frame
    guard !isRadial else {
      let ellipse = Rect(
        x: frame.x + (center.x - 0.5) * frame.width, y: frame.y + (center.y - 0.5) * frame.height, width: frame.width,
        height: frame.height)
      return .fill(
        context.bleedingFrame,
        with: .radialGradient(colors.map { $0.resolved(in: context) }, locations: locations, in: ellipse))
    }
    let heading = Point(unitAt: angle)
    // How fast the gradient's parameter grows along x and y.
    let slope: Point
    switch space {
    case .points:
      let length = abs(frame.width * heading.x) + abs(frame.height * heading.y)
      slope = Point(x: heading.x / length, y: heading.y / length)
    case .unit:
      let toEdge = max(abs(heading.x), abs(heading.y))
      slope = Point(x: heading.x * toEdge / frame.width, y: heading.y * toEdge / frame.height)
    }
    let steepness = 2 * (slope.x * slope.x + slope.y * slope.y)
    let half = steepness.isInfinite ? Point(x: 0, y: 0) : Point(x: slope.x / steepness, y: slope.y / steepness)
    // Use 0 on an axis along which the colours do not vary, so that resizing on that axis leaves the paint unchanged.
    let center = Point(x: heading.x == 0 ? 0 : frame.center.x, y: heading.y == 0 ? 0 : frame.center.y)
    return .fill(
      context.bleedingFrame,
      with: .gradient(
        colors.map { $0.resolved(in: context) }, locations: locations,
        from: Point(x: center.x - half.x, y: center.y - half.y), to: Point(x: center.x + half.x, y: center.y + half.y)))
  }
}
