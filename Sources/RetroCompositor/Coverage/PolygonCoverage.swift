import CSpans
import RetroLayers

/// The coverage of a plain polygon, such as a needle, worked out as it is painted.
///
/// One that turns is new in every frame, and Cairo takes several times as long.
final class PolygonCoverage: Coverage {
  /// Beyond this, the corners would lose their precision, and Cairo's setting up counts for little.
  private static let longestSide: Int = 512

  let bounds: PixelRect
  var interior: PixelRect { .zero }
  /// In pixels, from the top left of the bounds.
  private let corners: [SIMD2<Float>]
  private let workspace: Workspace

  /// Returns nil unless the figure is one filled outline of straight edges, which no row crosses more than twice.
  init?(_ figure: Figure, in viewport: Viewport) {
    guard viewport.isAntialiased, figure.pen == nil else { return nil }
    let basis: Basis = figure.basis.place(figure.fit)
    let scale: Double = viewport.scale
    var extent: Extent = Extent()
    guard figure.path.forEachCorner({ extent.add(basis.place($0) * scale) }), extent.isCrossedTwice else { return nil }
    let bounds: PixelRect = extent.bounds
    guard !bounds.isEmpty, max(bounds.width, bounds.height) <= Self.longestSide else { return nil }
    let origin: Point = Point(x: Double(bounds.x), y: Double(bounds.y))
    corners = Array(unsafeUninitializedCapacity: figure.path.segments.count) { corners, count in
      _ = figure.path.forEachCorner { corner in
        let place: Point = basis.place(corner) * scale - origin
        corners[count] = SIMD2(Float(place.x), Float(place.y))
        count += 1
      }
    }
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

  /// Writes to a clear mask, or composites `color` over colours. That needs no mask, of which most would be clear.
  func cover(_ rect: PixelRect, of surface: Surface, color: UInt32) {
    let target: retro_target = retro_target(
      column_zero: surface.address(x: bounds.x, y: rect.y), stride: surface.stride, left: Float(rect.x - bounds.x),
      right: Float(rect.maxX - bounds.x), is_blended: surface.format == .color, color: color)
    corners.withUnsafeBytes { numbers in
      withUnsafeTemporaryAllocation(of: retro_part.self, capacity: corners.count + 2) { parts in
        retro_cover_polygon(
          numbers.baseAddress?.assumingMemoryBound(to: Float.self), corners.count, parts.baseAddress,
          Float(rect.y - bounds.y), Float(rect.height), target)
      }
    }
  }
}

/// How far an outline reaches, and how far it goes up and down on its way.
private struct Extent {
  private var least: Point = Point(x: .infinity, y: .infinity)
  private var most: Point = Point(x: -.infinity, y: -.infinity)
  private var heights: (first: Double, last: Double)?
  private var travel: Double = 0

  var bounds: PixelRect {
    PixelRect(left: least.x.floor, top: least.y.floor, right: most.x.ceiling, bottom: most.y.ceiling)
  }

  /// Whether it goes down once and up once. It then covers nothing twice, so its areas simply add up.
  var isCrossedTwice: Bool {
    heights.map { travel + abs($0.last - $0.first) <= 2 * (most.y - least.y) + 0.001 } ?? false
  }

  mutating func add(_ corner: Point) {
    least = Point(x: min(least.x, corner.x), y: min(least.y, corner.y))
    most = Point(x: max(most.x, corner.x), y: max(most.y, corner.y))
    travel += abs(corner.y - (heights?.last ?? corner.y))
    heights = (heights?.first ?? corner.y, corner.y)
  }
}

extension Shape.Path {
  /// Returns false, as soon as that shows, unless the path is one outline of straight edges.
  @inline(__always)
  fileprivate func forEachCorner(_ body: (Point) -> Void) -> Bool {
    for index in segments.indices {
      switch segments[index] {
      case .move(let point) where index == 0, .line(let point): body(point)
      case .close where index == segments.count - 1: break
      case .move, .curve, .close: return false
      }
    }
    return true
  }
}
