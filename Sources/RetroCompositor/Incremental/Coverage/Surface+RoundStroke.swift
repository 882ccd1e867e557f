import CRetroSpans
import RetroLayers

extension Surface {
  /// Each capsule, or line segment with round caps, is computed over its whole bounds, so Cairo is quicker for more.
  private static let mostCapsules: Int = 16
  /// How far, in pixels, a curve may stray from the chords that approximate it.
  private static let flatness: Double = 0.05

  /// Writes the coverage of a short stroke with round caps and joins, such as the tip of a trace, to a cleared mask.
  /// Returns false for any other drawing.
  ///
  /// Such a stroke is the set of points within a radius of its path, so it is the union of one capsule for each chord.
  func coverWithRoundStroke(of drawing: Drawing, in viewport: Viewport) -> Bool {
    guard format == .alpha, viewport.isAntialiased, case .fill(let shape, _) = drawing.content,
      let (styledPath, strokeStyle) = shape.stroke, strokeStyle.hasRoundCaps, strokeStyle.hasRoundJoins,
      styledPath.trace == nil,
      styledPath.matrix.keepsCircles, styledPath.path.segments.count <= Self.mostCapsules
    else { return false }
    let radius: Double = strokeStyle.width / 2 * styledPath.matrix.stretch * viewport.scale
    guard (1...256).contains(radius), let chords = chords(of: styledPath, atScale: viewport.scale) else { return false }
    for (start, end) in chords {
      retro_cover_capsule(
        Float(start.x), Float(start.y), Float(end.x), Float(end.y), Float(radius), bytes(x: rect.x, y: rect.y), stride,
        Int32(rect.width), Int32(rect.height))
    }
    return true
  }

  /// Flattens the path to chords, in pixels from this surface's top left corner. Returns nil if there are too many
  /// chords, or if one lies too far away for a `Float` to be precise.
  private func chords(of styledPath: StyledPath, atScale scale: Double) -> [(Point, Point)]? {
    let matrix: AffineMatrix = styledPath.matrix.apply(to: styledPath.fit)
    let corner: Point = Point(x: Double(rect.x), y: Double(rect.y))
    var chords: [(Point, Point)] = []
    chords.reserveCapacity(Self.mostCapsules)
    for outline in styledPath.path.mapped(by: { matrix.apply(to: $0) * scale - corner }).outlines {
      for edge in outline.edges {
        let count: Double = max((0.75 * edge.bend / Self.flatness).squareRoot().rounded(.up), 1)
        guard count <= Double(Self.mostCapsules - chords.count), edge.start.length + edge.end.length < 4096 else {
          return nil
        }
        var reached: Point = edge.start
        for step in 1...Int(count) {
          let next: Point = edge.point(at: Double(step) / count)
          chords.append((reached, next))
          reached = next
        }
      }
    }
    return chords
  }
}

extension Edge {
  /// The larger second difference of the control points, which bounds how sharply the edge curves.
  fileprivate var bend: Double {
    guard let (first, second) = controls else { return 0 }
    return max((start - first * 2 + second).length, (first - second * 2 + end).length)
  }
}
