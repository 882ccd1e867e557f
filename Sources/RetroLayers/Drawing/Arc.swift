import RetroPlatform

/// A part of a ring or a disc. Angles are degrees clockwise from the top.
package struct Arc: Hashable, Sendable {
  package var center: Point
  package var radius: Double
  /// The thickness, measured inwards from the radius. It is at most the radius.
  package var thickness: Double
  package var start: Double
  /// Clockwise, up to 360.
  package var sweep: Double
  package var hasRoundCaps: Bool

  package var end: Double { start + sweep }
  package var isClosed: Bool { sweep >= 360 }

  /// The degrees from an end to the centre of its cap, which lies wholly inside the sweep.
  package var capAngle: Double { hasRoundCaps ? asin(min(thickness / (2 * radius - thickness), 1)) * 180 / .pi : 0 }

  /// Whether the sweep is too short for both caps, so that only their overlap is left.
  package var isLens: Bool { sweep < 2 * capAngle }

  package var capCenters: (start: Point, end: Point) {
    let middle = radius - thickness / 2
    return (center + Point(bearing: start + capAngle) * middle, center + Point(bearing: end - capAngle) * middle)
  }

  /// The rectangle around the part of the whole ring that lies between two angles.
  package func bounds(from first: Double, to last: Double) -> Rect {
    var least: SIMD2<Double> = SIMD2(repeating: .infinity)
    var most: SIMD2<Double> = SIMD2(repeating: -.infinity)
    func include(_ bearing: Double, from innerRadius: Double) {
      let heading: Point = Point(bearing: bearing)
      let outer: SIMD2<Double> = SIMD2(center.x, center.y) + SIMD2(heading.x, heading.y) * radius
      let inner: SIMD2<Double> = SIMD2(center.x, center.y) + SIMD2(heading.x, heading.y) * innerRadius
      least = pointwiseMin(least, pointwiseMin(outer, inner))
      most = pointwiseMax(most, pointwiseMax(outer, inner))
    }
    include(first, from: radius - thickness)
    include(last, from: radius - thickness)
    for extreme in stride(from: (first / 90).rounded(.up) * 90, to: min(last, first + 360), by: 90).prefix(4) {
      include(extreme, from: radius)
    }
    return Rect(left: least.x, top: least.y, right: most.x, bottom: most.y)
  }

  package var path: Shape.Path {
    var path = Shape.Path()
    let caps = capCenters
    let capRadius = thickness / 2
    let inside = radius - thickness
    if isClosed {
      path.addArc(center: center, radius: radius)
      path.close()
      if inside > 0 { path.addArc(center: center, radius: inside, span: -360) }
    } else if isLens {
      let gap = caps.end - caps.start
      let half = acos(min(gap.dot(gap).squareRoot() / thickness, 1)) * 180 / .pi
      let backwards = start + sweep / 2 - 90
      path.addArc(center: caps.start, radius: capRadius, start: backwards - half, span: 2 * half)
      path.addArc(center: caps.end, radius: capRadius, start: backwards + 180 - half, span: 2 * half)
    } else {
      let first = start + capAngle
      let last = end - capAngle
      path.addArc(center: center, radius: radius, start: first, span: last - first)
      if hasRoundCaps { path.addArc(center: caps.end, radius: capRadius, start: last, span: 180) }
      path.addArc(center: center, radius: inside, start: last, span: first - last)
      if hasRoundCaps { path.addArc(center: caps.start, radius: capRadius, start: first + 180, span: 180) }
    }
    path.close()
    return path
  }
}

extension Shape {
  /// A part of a ring, from `start` through `span` degrees clockwise from the top. A negative span runs anticlockwise.
  ///
  /// The thickness goes inwards from the radius, and without one it is a pie. Round caps lie inside the span.
  public static func arc(
    center: Point, radius: Double, thickness: Double? = nil, start: Double = 0, span: Double = 360,
    hasRoundCaps: Bool = false
  ) -> Shape {
    let depth: Double = min(thickness ?? radius, radius)
    let arc: Arc = Arc(
      center: center, radius: radius, thickness: depth, start: span < 0 ? start + span : start,
      sweep: abs(span) > 360 - 1e-9 ? 360 : abs(span), hasRoundCaps: hasRoundCaps && depth < radius)
    return Shape(outline: .arc(arc))
  }
}
