import CRetroSpans
import RetroLayers

/// The coverage of a simple polygon, such as a needle, computed each time it is painted.
///
/// A rotating polygon changes in every frame, so caching would not help, and Cairo takes several times as long.
final class PolygonCoverage: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  var hasCairosRounding: Bool { true }
  /// The corners in pixels, relative to the top left of `bounds`.
  private let corners: [Point]
  private let workspace: Workspace

  /// Returns nil unless the styled path is one small, filled, antialiased polygon with a left side and a right side.
  init?(_ styledPath: borrowing StyledPath, in viewport: borrowing Viewport) {
    guard viewport.isAntialiased, styledPath.strokeStyle == nil else { return nil }
    let matrix: AffineMatrix = styledPath.matrix.apply(to: styledPath.fit)
    let scale: Double = viewport.scale
    guard var corners = styledPath.path.corners(placedBy: { matrix.apply(to: $0) * scale }), corners.isYMonotone
    else { return nil }
    let bounds: PixelRect = PixelRect(covering: Rect(around: corners))
    guard !bounds.isEmpty, max(bounds.width, bounds.height) <= retro_polygon_side else { return nil }
    for index in corners.indices { corners[index] = corners[index] - Point(x: Double(bounds.x), y: Double(bounds.y)) }
    self.corners = corners
    self.bounds = bounds
    workspace = viewport.workspace
  }

  func takeOver(from old: any Coverage) -> PixelRect {
    old.bounds == bounds && (old as? PolygonCoverage)?.corners == corners ? .zero : bounds.union(old.bounds)
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, CoverageRun) throws -> Void) throws {
    try workspace.withScratch(.alpha, covering: rect) { mask in
      mask.clear(rect)
      cover(rect, of: mask, color: 0)
      try body(rect, .edge(mask: mask))
    }
  }

  /// Writes coverage to a cleared alpha surface, or composites an opaque `color` directly over a colour surface.
  /// Compositing directly avoids a mask that would be mostly empty.
  func cover(_ rect: PixelRect, of surface: Surface, color: UInt32) {
    let target: retro_target = retro_target(
      column_zero: surface.address(x: bounds.x, y: rect.y), stride: surface.stride,
      pixel_size: surface.format.bytesPerPixel, left: rect.x - bounds.x,
      right: rect.maxX - bounds.x, color: color, rounding: Rounding.cairosForOpaqueColor)
    corners.withUnsafeBytes { numbers in
      withUnsafeTemporaryAllocation(of: retro_part.self, capacity: corners.count + 2) { parts in
        retro_cover_polygon(
          numbers.baseAddress?.assumingMemoryBound(to: Double.self), corners.count, parts.baseAddress,
          Float(rect.y - bounds.y), Float(rect.height), target)
      }
    }
  }
}

extension [Point] {
  /// Whether the polygon is monotone in y: two sides lead down from the top corner and never cross. Only then does
  /// summing the sides' signed areas give the coverage.
  fileprivate var isYMonotone: Bool {
    guard let top = indices.min(by: { self[$0].y < self[$1].y }) else { return false }
    let bottom: Double = reduce(self[top].y) { Swift.max($0, $1.y) }
    // The corners that the two sides have reached, going forwards and backwards.
    var one: Int = top
    var other: Int = top
    var depth: Double = self[top].y
    var leastWidth: Double = 0
    var mostWidth: Double = 0
    for _ in 1..<count {
      let nextOne: Int = one == count - 1 ? 0 : one + 1
      let nextOther: Int = other == 0 ? count - 1 : other - 1
      let width: Double
      let corner: Point
      if self[nextOne].y <= self[nextOther].y {
        one = nextOne
        corner = self[one]
        width = corner.offset(fromLineThrough: self[other], self[nextOther])
      } else {
        other = nextOther
        corner = self[other]
        width = -corner.offset(fromLineThrough: self[one], self[nextOne])
      }
      guard corner.y > depth - 0.001 else { return false }
      // Edges along a flat bottom enclose no more area, whichever way they run.
      guard depth < bottom else { continue }
      depth = Swift.max(depth, corner.y)
      leastWidth = Swift.min(leastWidth, width)
      mostWidth = Swift.max(mostWidth, width)
    }
    return leastWidth > -1e-6 || mostWidth < 1e-6
  }
}

extension Point {
  /// How far the point lies to the right of a downward line, multiplied by the line's height.
  fileprivate func offset(fromLineThrough start: Point, _ end: Point) -> Double {
    (x - start.x) * (end.y - start.y) - (y - start.y) * (end.x - start.x)
  }
}

extension Shape.Path {
  /// Returns the transformed corners, or nil unless the path is one outline of straight edges.
  fileprivate func corners(placedBy place: (Point) -> Point) -> [Point]? {
    var corners: [Point] = []
    corners.reserveCapacity(segments.count)
    for index in segments.indices {
      switch segments[index] {
      case .move(let point) where index == 0, .line(let point): corners.append(place(point))
      case .close where index == segments.count - 1: break
      case .move, .curve, .close: return nil
      }
    }
    return corners
  }
}
