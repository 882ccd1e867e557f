import CSpans
import RetroLayers

extension Surface {
  /// Larger polygons would need much memory, and Cairo's setting up counts for little beside them.
  private static let mostPolygonPixels: Int = 1 << 18

  /// Writes the coverage of a plain polygon, such as a needle, to a clear mask. Returns false for all else.
  ///
  /// One that turns is new in every frame, and Cairo takes several times as long.
  func coverWithPolygon(of drawing: Drawing, in viewport: Viewport) -> Bool {
    guard format == .alpha, viewport.isAntialiased, (1...Self.mostPolygonPixels).contains(rect.area),
      case .fill(let shape, _) = drawing.content, case .figure(let figure) = shape.outline, figure.pen == nil,
      let corners = corners(of: figure, atScale: viewport.scale), Self.crossesRowsTwice(corners)
    else { return false }
    corners.withUnsafeBytes { numbers in
      withUnsafeTemporaryAllocation(of: retro_part.self, capacity: corners.count + 2) { parts in
        retro_cover_polygon(
          numbers.baseAddress?.assumingMemoryBound(to: Float.self), corners.count, bytes(x: rect.x, y: rect.y), stride,
          Int32(rect.width), parts.baseAddress)
      }
    }
    return true
  }

  /// In this surface's own pixels. Nil unless the figure is one outline of straight edges that lies within it.
  private func corners(of figure: Figure, atScale scale: Double) -> [SIMD2<Float>]? {
    let basis: Basis = figure.basis.place(figure.fit)
    var corners: [SIMD2<Float>] = []
    corners.reserveCapacity(figure.path.segments.count)
    for segment in figure.path.segments {
      switch segment {
      case .move(let point) where corners.isEmpty, .line(let point):
        let place: Point = basis.place(point) * scale - Point(x: Double(rect.x), y: Double(rect.y))
        let inside: Point = Point(
          x: place.x.clamped(to: 0...Double(rect.width)), y: place.y.clamped(to: 0...Double(rect.height)))
        guard (inside - place).length < 0.001 else { return nil }
        corners.append(SIMD2(Float(inside.x), Float(inside.y)))
      case .close:
        break
      case .move, .curve:
        return nil
      }
    }
    return corners
  }

  /// Whether the outline goes down once and up once. It then covers nothing twice, so its areas simply add up.
  private static func crossesRowsTwice(_ corners: [SIMD2<Float>]) -> Bool {
    guard var previous: Float = corners.last?.y else { return false }
    var top: Float = previous
    var bottom: Float = previous
    var travel: Float = 0
    for corner in corners {
      top = min(top, corner.y)
      bottom = max(bottom, corner.y)
      travel += abs(corner.y - previous)
      previous = corner.y
    }
    return travel <= 2 * (bottom - top) + 0.001
  }
}
