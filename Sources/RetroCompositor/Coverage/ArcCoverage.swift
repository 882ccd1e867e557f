import RetroLayers
import RetroPlatform

/// The coverage of an arc: that of its whole ring, cut by two straight edges, and its caps beyond those.
final class ArcCoverage: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  /// In pixels.
  private let arc: Arc
  private let ring: Stencil
  private let viewport: Viewport
  /// The coverage of the whole ring's square, handed on from frame to frame, and the part of it that is out of date.
  private var kept: Workspace.Kept?
  private var stale: PixelRect = .zero

  init(_ original: Arc, in viewport: Viewport) {
    // On a grid, so that an end which stands still is not moved by rounding error.
    func degrees(_ angle: Double) -> Double { (angle * 0x1p20).rounded() / 0x1p20 }
    func disc(_ radius: Double) -> RoundedBox { Self.disc(at: original.center, radius: radius, in: viewport) }
    var arc = original
    arc.center = Point(x: viewport.pixels(arc.center.x), y: viewport.pixels(arc.center.y))
    (arc.radius, arc.thickness) = (
      max(viewport.pixels(arc.radius), 1 / 1024), max(viewport.pixels(arc.thickness), 1 / 1024)
    )
    (arc.start, arc.sweep) = (
      degrees(original.start), original.isClosed ? 360 : degrees(original.end) - degrees(original.start)
    )
    (self.arc, self.viewport) = (arc, viewport)
    ring = Stencil(
      outer: disc(original.radius),
      hole: original.thickness < original.radius ? disc(original.radius - original.thickness) : nil)
    bounds = PixelRect(covering: arc.bounds(from: arc.start, to: arc.end)).intersection(ring.outer.bounds)
  }

  func difference(from other: any Coverage) -> PixelRect {
    let whole = bounds.union(other.bounds)
    guard let other = other as? ArcCoverage, case let old = other.arc, other.ring == ring, old.center == arc.center,
      old.radius == arc.radius, old.thickness == arc.thickness, old.hasRoundCaps == arc.hasRoundCaps, !old.isLens,
      !arc.isLens,
      old.isClosed == arc.isClosed
    else { return whole }
    func swept(_ new: Double, _ old: Double, inwards: Double) -> PixelRect {
      guard new != old else { return .zero }
      return PixelRect(covering: arc.bounds(from: min(new, old) + min(inwards, 0), to: max(new, old) + max(inwards, 0)))
        .grown(by: 2)
    }
    let cap = 2 * arc.capAngle
    let changed = swept(arc.start, old.start, inwards: cap).union(swept(arc.end, old.end, inwards: -cap)).intersection(
      whole)
    (kept, stale) = (other.kept, other.stale.union(changed))
    return changed
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, Run) throws -> Void) throws {
    let (workspace, square) = (viewport.workspace, ring.outer.bounds.intersection(viewport.clip))
    // A short arc is as quickly cut afresh, and there may be a thousand.
    if kept == nil, arc.sweep > 45, workspace.hasRoom(for: square.area) {
      (kept, stale) = (workspace.keep(try Surface(.alpha, rect: square)), square)
    }
    guard let mask = kept?.surface else {
      return try workspace.withScratch(.alpha, covering: rect) { mask in
        try write(rect, to: mask)
        try body(rect, .edge(mask: mask))
      }
    }
    stale.intersection(square).forEachPart(outside: bounds, mask.clear)
    if case let part = stale.intersection(square).intersection(bounds), !part.isEmpty { try write(part, to: mask) }
    stale = .zero
    try body(rect, .edge(mask: mask))
  }

  private func write(_ rect: PixelRect, to mask: Surface) throws {
    try viewport.workspace.withMask(of: ring, in: ring.outer.bounds, needing: rect) { whole in
      for y in rect.y..<rect.maxY { memcpy(mask.bytes(x: rect.x, y: y), whole.bytes(x: rect.x, y: y), rect.width) }
    }
    if !arc.isClosed { Ends(arc, isAntialiased: viewport.isAntialiased).cut(rect, of: mask) }
  }

  private static func disc(at center: Point, radius: Double, in viewport: Viewport) -> RoundedBox {
    let square = Rect(x: center.x - radius, y: center.y - radius, width: 2 * radius, height: 2 * radius)
    return RoundedBox(RoundedRect(square, clamping: radius), in: viewport)
  }
}

/// What makes a ring an arc. Points are measured from its centre.
private struct Ends {
  private let arc: Arc
  private let isAntialiased: Bool
  /// The degrees between the caps' centres, and the normals of the edges there, which point inwards.
  private let body: Double
  private let normals: (start: Point, end: Point)
  private let caps: (start: Point, end: Point)

  init(_ arc: Arc, isAntialiased: Bool) {
    let (capAngle, centers) = (arc.capAngle, arc.capCenters)
    (self.arc, self.isAntialiased, body) = (arc, isAntialiased, arc.sweep - 2 * capAngle)
    normals = (Point(bearing: arc.start + capAngle + 90), Point(bearing: arc.end - capAngle - 90))
    caps = (centers.start - arc.center, centers.end - arc.center)
  }

  func cut(_ rect: PixelRect, of mask: Surface) {
    for y in rect.y..<rect.maxY {
      let row = mask.bytes(x: rect.x, y: y)
      row.forEachNonzero(count: rect.width) { x in
        let point = Point(x: Double(rect.x &+ x) + 0.5, y: Double(y) + 0.5) - arc.center
        row[x] = isAntialiased ? level(at: point, ring: row[x]) : contains(point) ? 255 : 0
      }
    }
  }

  @inline(__always)
  private func level(at point: Point, ring: UInt8) -> UInt8 {
    let (first, last) = (
      Self.share(inside: point.dot(normals.start), normals.start),
      Self.share(inside: point.dot(normals.end), normals.end)
    )
    // Edges that face the same way overlap, and edges that face each other add up.
    let wedge =
      body < 0
      ? 0
      : body < 90
        ? max(first + last - 1, 0)
        : body <= 180 ? min(first, last) : body <= 270 ? max(first, last) : min(first + last, 1)
    let isApex = abs(point.x) < 1 && abs(point.y) < 1
    if wedge == 1, !isApex { return ring }
    let ends = arc.hasRoundCaps ? (capShare(at: point - caps.start), capShare(at: point - caps.end)) : (0, 0)
    let cap = body < 0 ? min(ends.0, ends.1) : max(ends.0, ends.1)
    if wedge == 0, cap == 0, !isApex { return 0 }
    // No formula holds where two edges cross in one pixel.
    let isCorner = wedge > 0 ? ring < 255 : ends.0 > 0 && ends.0 < 1 && ends.1 > 0 && ends.1 < 1
    let isTiny = arc.hasRoundCaps && arc.thickness < 4
    return UInt8(
      truncatingIfNeeded: Int(
        (isApex || isCorner || isTiny ? sampled(at: point) : wedge + (1 - wedge) * cap) * 255 + 0.5))
  }

  @inline(__always)
  private func capShare(at offset: Point) -> Double {
    let radius = arc.thickness / 2
    guard offset.dot(offset) < (radius + 1) * (radius + 1) else { return 0 }
    let distance = max(offset.dot(offset).squareRoot(), 1e-9)
    // Across a pixel the circle bends away from its tangent by 1 / 24r on average.
    return Self.share(inside: radius - distance - 1 / (24 * max(radius, 1)), offset * (1 / distance))
  }

  /// The share of a pixel on the inner side of a straight edge, whose centre lies `depth` inside it.
  @inline(__always)
  private static func share(inside depth: Double, _ normal: Point) -> Double {
    guard abs(depth) < 0.71 else { return depth > 0 ? 1 : 0 }
    let (long, short) = (max(abs(normal.x), abs(normal.y)), min(abs(normal.x), abs(normal.y)))
    if abs(depth) < (long - short) / 2 { return 0.5 + depth / long }
    let tip = max((long + short) / 2 - abs(depth), 0)
    let corner = tip > 0 ? tip * tip / (2 * long * short) : 0
    return depth > 0 ? 1 - corner : corner
  }

  /// On a Fibonacci lattice, in which no two points share a row or a column.
  private func sampled(at center: Point) -> Double {
    let (inner, outer) = (pow(arc.radius - arc.thickness, 2), arc.radius * arc.radius)
    var count = 0
    for index in 0..<144 {
      let point =
        center + Point(x: Double(index) + 0.5, y: Double(index &* 89 % 144) + 0.5) * (1 / 144) - Point(x: 0.5, y: 0.5)
      if point.dot(point) >= inner, point.dot(point) <= outer, contains(point) { count &+= 1 }
    }
    return Double(count) / 144
  }

  @inline(__always)
  private func contains(_ point: Point) -> Bool {
    func isInCap(_ center: Point) -> Bool { (point - center).dot(point - center) * 4 < arc.thickness * arc.thickness }
    guard body >= 0 else { return isInCap(caps.start) && isInCap(caps.end) }
    let (first, last) = (point.dot(normals.start) >= 0, point.dot(normals.end) > 0)
    return (body <= 180 ? first && last : first || last)
      || arc.hasRoundCaps && (isInCap(caps.start) || isInCap(caps.end))
  }
}

extension UnsafeMutablePointer<UInt8> {
  /// Calls `body` with the place of each byte that is not 0, passing quickly over the many that are.
  @inline(__always)
  func forEachNonzero(count: Int, _ body: (Int) -> Void) {
    var x = 0
    while x < count {
      if x &+ 8 <= count, UnsafeRawPointer(self + x).loadUnaligned(as: UInt64.self) == 0 {
        x &+= 8
      } else {
        if self[x] != 0 { body(x) }
        x &+= 1
      }
    }
  }
}
