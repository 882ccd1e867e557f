import CRetroSpans
import RetroLayers

extension Surface {
  /// Each is painted over all of its own bounds, so a long stroke is quicker in Cairo.
  private static let mostCapsules: Int = 16
  /// The pixels by which a curve may stray from its chords.
  private static let flatness: Double = 0.05

  /// Writes the coverage of a short stroke with round caps and joins, such as the tip of a trace, to a clear mask.
  /// Returns false for all else.
  ///
  /// Such a stroke is all that lies within a radius of its path.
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

  /// In this surface's own pixels. Nil if there are too many, or one lies too far away for a `Float`.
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
  /// The greater second difference of its points, which bounds how sharply it curves.
  fileprivate var bend: Double {
    guard let (first, second) = controls else { return 0 }
    return max((start - first * 2 + second).length, (first - second * 2 + end).length)
  }
}
