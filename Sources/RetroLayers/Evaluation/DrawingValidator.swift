/// Checks what a layer drew, so that Cairo never receives input that makes it abort, hang or overflow a coordinate.
struct DrawingValidator {
  private static let partLimit: Int = 100_000
  private static let depthLimit: Int = 4 * Limits.depth

  private let scale: Double
  /// The factor on y in the coordinate check. Skew adds slope × y to x, and that shift must also be within the limit.
  private let skewFactor: Double
  private(set) var parts: Int = 0
  private var segments: Int = 0

  init(for bar: ResolvedBar) {
    scale = bar.grid.scale
    skewFactor = max(abs(bar.placement.slope), 1)
  }

  mutating func validate(_ drawing: Drawing, depth: Int = 0) throws {
    parts += 1
    guard parts <= Self.partLimit, depth <= Self.depthLimit else {
      throw RetroBarError("the drawing is past the limit of \(Self.partLimit) parts, \(Self.depthLimit) deep")
    }
    switch drawing.content {
    case .empty:
      break
    case .fill(let shape, let paint):
      try validate(shape)
      try validate(paint)
    case .group(let drawings):
      for child in drawings { try validate(child, depth: depth + 1) }
    case .faded(let child, let opacity):
      try opacity.checked(in: 0...1, as: "an opacity")
      try validate(child, depth: depth + 1)
    case .masked(let child, let mask):
      try validate(child, depth: depth + 1)
      try validate(mask, depth: depth + 1)
    case .shadow(let child, let color, let blur, _):
      try color.validate()
      try (blur * scale).checked(in: 0...Limits.blur, as: "past the blur limit: σ in pixels")
      try validate(child, depth: depth + 1)
    case .text(let run):
      try run.color.validate()
      try validate(run.rect)
      try TextRun.checked(rotation: run.rotation)
      try (run.outlineWidth * scale).checked(in: 0...Limits.fontPixels, as: "the outline's width in pixels")
      try (run.font.size * scale).checked(in: 0...Limits.fontPixels, as: "the font's size in pixels")
      guard run.string.utf8.count <= Limits.labelLength || run.string.unicodeScalars.count <= Limits.labelLength else {
        throw RetroBarError("the text is past the limit of \(Limits.labelLength) characters")
      }
    case .image(let image):
      try validate(image.rect)
    case .transformed(let leaf, let matrix):
      try validate(leaf, depth: depth)
      try validate(matrix)
      try validate(matrix.apply(to: leaf.leafRect))
      for run in leaf.textRuns {
        let size = max(run.font.size, run.outlineWidth) * matrix.stretch * scale
        try size.checked(in: 0...Limits.fontPixels, as: "the scaled text's size in pixels")
      }
    }
  }

  func validate(_ rect: Rect) throws {
    try validate(Point(x: rect.x, y: rect.y))
    try validate(Point(x: rect.maxX, y: rect.maxY))
  }

  @inline(__always)
  private func validate(_ point: Point) throws {
    guard abs(point.x * scale) <= Limits.coordinate, abs(point.y * scale) * skewFactor <= Limits.coordinate else {
      throw refusal(of: point)
    }
  }

  @inline(never)
  private func refusal(of point: Point) -> RetroBarError {
    RetroBarError(
      "the point (\(point.x.plain), \(point.y.plain)) is not within the limit of "
        + "\(Limits.coordinate.plain) pixels from the bar\(skewFactor > 1 ? ", once that leans" : "")")
  }

  private func validate(_ rounded: RoundedRect) throws {
    try validate(rounded.rect)
    guard rounded.radius >= 0 else { throw RetroBarError("a corner radius is not a number") }
  }

  private mutating func validate(_ shape: Shape) throws {
    switch shape.outline {
    case .rounded(let outer, let hole):
      try validate(outer)
      if let hole { try validate(hole) }
    case .arc(let arc):
      try validate(arc.center + Point(x: arc.radius, y: arc.radius))
      try validate(arc.center - Point(x: arc.radius, y: arc.radius))
      try arc.end.checked(in: -1e7...1e7, as: "an arc's angle")
      try arc.thickness.checked(in: 0...Double.infinity, as: "an arc's thickness")
    case .path(let path):
      for point in path.points { try validate(point) }
    case .styledPath(let styledPath):
      segments += styledPath.path.segments.count
      guard segments <= 4 * Limits.pathSegments else {
        throw RetroBarError(
          "its paths and their copies are past the limit of \(4 * Limits.pathSegments) segments in all")
      }
      try validate(styledPath.bounds)
      try styledPath.strokeStyle?.width.checked(in: Limits.lengths, as: "a stroke's width")
      try styledPath.trace?.lowerBound.checked(in: 0...1, as: "the start of a trace")
      try styledPath.trace?.upperBound.checked(in: 0...2, as: "the end of a trace")
    }
  }

  private func validate(_ paint: Paint) throws {
    switch paint.source {
    case .color(let color):
      try color.validate()
    case .gradient(let gradient):
      try Gradient.validateStops(count: gradient.colors.count, locations: gradient.locations)
      for color in gradient.colors { try color.validate() }
      switch gradient.geometry {
      case .linear(let start, let end):
        try validate(start)
        try validate(end)
      case .radial(let matrix):
        try validate(matrix)
      case .conic(let matrix, let fraction, _):
        try validate(matrix)
        try (fraction * 360).checked(in: 0...360, as: "a conic gradient's span")
      }
    case .image(let image):
      try validate(image.matrix)
    }
  }

  private func validate(_ matrix: AffineMatrix) throws {
    for point in [matrix.origin, matrix.u, matrix.v] { try validate(point) }
  }
}
