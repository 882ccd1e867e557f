import CSpans
import RetroLayers

/// The coverage of a plain polygon, such as a needle, worked out as it is painted.
///
/// One that turns is new in every frame, and Cairo takes several times as long.
final class PolygonCoverage: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  /// In pixels, from the top left of the bounds.
  private let corners: [Point]
  private let workspace: Workspace

  /// Returns nil unless the figure is one filled outline of straight edges, which no row crosses more than twice.
  init?(_ figure: borrowing Figure, in viewport: borrowing Viewport) {
    guard viewport.isAntialiased, figure.pen == nil else { return nil }
    let basis: Basis = figure.basis.place(figure.fit)
    let scale: Double = viewport.scale
    guard var corners = figure.path.corners(placedBy: { basis.place($0) * scale }), corners.crossRowsTwice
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

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, Run) throws -> Void) throws {
    try workspace.withScratch(.alpha, covering: rect) { mask in
      mask.clear(rect)
      cover(rect, of: mask, color: 0)
      try body(rect, .edge(mask: mask))
    }
  }

  /// Writes to a clear mask, or composites an opaque `color` over colours. That needs no mask, of which most would be clear.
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
  /// Whether the outline goes down once and up once. It then covers nothing twice, so its areas simply add up.
  fileprivate var crossRowsTwice: Bool {
    guard var previous: Double = last?.y else { return false }
    var top: Double = previous
    var bottom: Double = previous
    var travel: Double = 0
    for corner in self {
      top = Swift.min(top, corner.y)
      bottom = Swift.max(bottom, corner.y)
      travel += abs(corner.y - previous)
      previous = corner.y
    }
    return travel <= 2 * (bottom - top) + 0.001
  }
}

extension Shape.Path {
  /// Nil unless the path is one outline of straight edges.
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
