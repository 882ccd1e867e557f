import RetroPlatform

/// Reads SVG path data, by the grammar of SVG 1.1, section 8.3, into lines and cubic curves.
struct PathParser {
  private var scanner: PathScanner
  private var path: Shape.Path = Shape.Path()
  private var position: Point = Point(x: 0, y: 0)
  private var outlineStart: Point = Point(x: 0, y: 0)
  /// Whether the next edge starts an outline. A move alone draws nothing, so it is added only once an edge follows.
  private var isBetweenOutlines: Bool = true
  /// The previous segment's last control point, if that segment was a curve. The S and T commands reflect it.
  private var lastControl: (point: Point, isCubic: Bool)?
  private var segmentCount: Int = 0

  static func path(from text: String) throws -> Shape.Path {
    var parser: PathParser = PathParser(scanner: PathScanner(text))
    while !parser.scanner.isAtEnd { try parser.readCommand() }
    return parser.path
  }

  private mutating func readCommand() throws {
    let isFirst: Bool = segmentCount == 0
    guard let letter = scanner.letter(in: isFirst ? "Mm" : "MmLlHhVvCcSsQqTtAaZz") else {
      throw scanner.mismatch(isFirst ? "M or m, which starts a path" : "a command: one of M L H V C S Q T A Z")
    }
    var command: Unicode.Scalar = Unicode.Scalar(UInt8(letter.value) & ~32)
    let isRelative: Bool = command != letter
    repeat {
      let start: Int = scanner.offset
      segmentCount += 1
      guard segmentCount <= Limits.pathSegments else {
        throw scanner.error("it is past the limit of \(Limits.pathSegments) segments", at: start)
      }
      try readSegment(command, from: isRelative ? position : Point(x: 0, y: 0))
      guard max(abs(position.x), abs(position.y)) <= Limits.pathCoordinate else {
        throw scanner.error("the point is past the limit of \(Limits.pathCoordinate.plain)", at: start)
      }
      if command == "M" { command = "L" }
    } while command != "Z" && scanner.expectsNumber
  }

  private mutating func readSegment(_ command: Unicode.Scalar, from origin: Point) throws {
    func point() throws -> Point { try origin + Point(x: scanner.number(), y: scanner.number()) }
    let previous: (point: Point, isCubic: Bool)? = lastControl
    func mirroredControl(isCubic: Bool) -> Point {
      guard let previous, previous.isCubic == isCubic else { return position }
      return position * 2 - previous.point
    }
    lastControl = nil
    switch command {
    case "M":
      position = try point()
      outlineStart = position
      isBetweenOutlines = true
    case "L":
      add(to: try point())
    case "H":
      add(to: Point(x: try origin.x + scanner.number(), y: position.y))
    case "V":
      add(to: Point(x: position.x, y: try origin.y + scanner.number()))
    case "C", "S":
      let first: Point = command == "C" ? try point() : mirroredControl(isCubic: true)
      let second: Point = try point()
      add(to: try point(), controls: (first, second))
      lastControl = (second, true)
    case "Q", "T":
      let control: Point = command == "Q" ? try point() : mirroredControl(isCubic: false)
      let end: Point = try point()
      add(to: end, controls: ((position + control * 2) * (1 / 3), (end + control * 2) * (1 / 3)))
      lastControl = (control, false)
    case "A":
      let radii: Point = try Point(x: abs(scanner.number()), y: abs(scanner.number()))
      let degrees: Double = try scanner.number()
      let isLarge: Bool = try scanner.flag()
      let isClockwise: Bool = try scanner.flag()
      addArc(to: try point(), radii: radii, turnedBy: degrees, isLarge: isLarge, isClockwise: isClockwise)
    default:
      if isBetweenOutlines { path.move(to: position) }
      path.close()
      position = outlineStart
      isBetweenOutlines = true
    }
  }

  private mutating func add(to end: Point, controls: (Point, Point)? = nil) {
    if isBetweenOutlines { path.move(to: position) }
    isBetweenOutlines = false
    path.add(Edge(start: position, controls: controls, end: end))
    position = end
  }

  /// Adds an elliptical arc as in SVG 1.1, appendix F.6, working in coordinates in which the ellipse is a unit circle.
  private mutating func addArc(to end: Point, radii: Point, turnedBy degrees: Double, isLarge: Bool, isClockwise: Bool)
  {
    guard end != position else { return }
    let zero: Point = Point(x: 0, y: 0)
    var ellipse: AffineMatrix = AffineMatrix(scale: radii, degrees: degrees, about: zero, move: (position + end) * 0.5)
    var half: Point = ellipse.inverse.apply(toVector: (end - position) * 0.5)
    guard min(radii.x, radii.y) > 1e-12, half.length > 1e-12 else { return add(to: end) }
    // Scale up radii that are too small to span the end points.
    let growth: Double = max(half.length, 1)
    ellipse.u = ellipse.u * growth
    ellipse.v = ellipse.v * growth
    half = half * (1 / growth)
    let side: Double = isLarge == isClockwise ? -1 : 1
    let center: Point = Point(x: -half.y, y: half.x) * (side * max(1 - half.dot(half), 0).squareRoot() / half.length)
    let small: Double = 2 * asin(min(half.length, 1)) * 180 / .pi
    let spoke: Point = zero - half - center
    var circle: Shape.Path = Shape.Path()
    circle.addArc(
      center: center, radius: 1, start: atan2(spoke.x, -spoke.y) * 180 / .pi,
      span: (isLarge ? 360 - small : small) * (isClockwise ? 1 : -1))
    for (index, segment) in circle.segments.enumerated() {
      guard case .curve(let first, let second, let reached) = segment else { continue }
      let isLast: Bool = index == circle.segments.count - 1
      add(
        to: isLast ? end : ellipse.apply(to: reached), controls: (ellipse.apply(to: first), ellipse.apply(to: second)))
    }
  }
}
