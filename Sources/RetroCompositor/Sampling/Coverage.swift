import RetroLayers

/// The share of each pixel that a rounded rectangle, less its hole, covers.
struct Coverage: Equatable {
  private let outer: RoundedBox
  private let hole: RoundedBox?

  /// Returns nil for a polygon.
  init?(_ shape: Shape, in viewport: Viewport) {
    guard case .rounded(let outer, let hole) = shape.outline else { return nil }
    self.outer = RoundedBox(outer, in: viewport)
    self.hole = hole.map { RoundedBox($0, in: viewport) }
  }

  var bounds: PixelRect { outer.bounds }
  /// Pixels that are known to be wholly covered.
  var interior: PixelRect { hole == nil ? outer.interior : .zero }
  /// Pixels inside the bounds that are known not to be covered at all.
  var hollow: PixelRect { hole?.interior ?? .zero }

  func difference(from old: Coverage) -> PixelRect {
    let outside = outer.difference(from: old.outer)
    if let hole, let oldHole = old.hole { return outside.union(hole.difference(from: oldHole)) }
    return outside.union((hole ?? old.hole)?.bounds ?? .zero)
  }

  /// Lends a mask that holds the coverage of `rect`.
  func withMask(covering rect: PixelRect, from workspace: Workspace, _ body: (Surface) throws -> Void) throws {
    try workspace.withScratch(.alpha, covering: rect) { mask in
      for y in rect.y..<rect.maxY {
        outer.writeCoverage(x: rect.x, y: y, count: rect.width, to: mask.bytes(x: rect.x, y: y))
      }
      if let hole { subtract(hole, in: hole.bounds.intersection(rect), from: mask) }
      try body(mask)
    }
  }

  private func subtract(_ hole: RoundedBox, in rect: PixelRect, from mask: Surface) {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: rect.width) { buffer in
      guard let inner = buffer.baseAddress else { return }
      for y in rect.y..<rect.maxY {
        hole.writeCoverage(x: rect.x, y: y, count: rect.width, to: inner)
        let row = mask.bytes(x: rect.x, y: y)
        for i in 0..<rect.width { row[i] &-= min(row[i], inner[i]) }
      }
    }
  }
}
