import RetroLayers

/// The fraction of each frame pixel that a shape covers.
///
/// A pixel's coverage depends only on its position, never on which region is being repainted.
protocol Coverage: AnyObject {
  /// The pixels that the shape can touch.
  var bounds: PixelRect { get }

  /// Pixels that are known to be wholly covered.
  var interior: PixelRect { get }

  /// Whether colours are rounded as Cairo rounds them, so that a path has the same colour whichever code rasterises it.
  var hasCairosRounding: Bool { get }

  /// Replaces `old` and inherits its caches. Returns the pixels in which the two coverages can differ.
  func takeOver(from old: any Coverage) -> PixelRect

  /// Divides `rect`, which lies within the bounds, into rectangles that are empty, solid or covered by a mask.
  func forEachRun(in rect: PixelRect, _ body: (PixelRect, CoverageRun) throws -> Void) throws
}

extension Coverage {
  var hasCairosRounding: Bool { false }
}

/// How a rectangle of pixels is covered.
enum CoverageRun {
  case clear
  case solid
  case edge(mask: Surface)

  var mask: Surface? { if case .edge(let mask) = self { mask } else { nil } }
}

extension Shape {
  func coverage(in viewport: Viewport) throws -> any Coverage {
    switch outline {
    case .rounded(let outer, let hole):
      BoxCoverage(
        BoxOutline(outer: RoundedBox(outer, in: viewport), hole: hole.map { RoundedBox($0, in: viewport) }), viewport)
    case .arc(let arc): ArcCoverage(arc, in: viewport)
    case .path: try RasterizedLeaf(.fill(self, with: Color.black), format: .alpha, in: viewport)
    case .styledPath(let styledPath): try styledPath.coverage(in: viewport)
    }
  }
}

extension StyledPath {
  fileprivate func coverage(in viewport: Viewport) throws -> any Coverage {
    if let trace { return TraceCoverage(self, trace: trace, in: viewport) }
    return try PolygonCoverage(self, in: viewport)
      ?? RasterizedLeaf(.fill(Shape(self), with: Color.black), format: .alpha, in: viewport)
  }
}

/// The coverage of a rounded rectangle with an optional hole.
final class BoxCoverage: Coverage {
  let bounds: PixelRect
  let interior: PixelRect
  private let box: BoxOutline
  private let workspace: Workspace

  init(_ box: BoxOutline, _ viewport: borrowing Viewport) {
    self.box = box
    workspace = viewport.workspace
    bounds = box.outer.bounds
    interior = box.hole == nil ? box.outer.interior : .zero
  }

  func takeOver(from old: any Coverage) -> PixelRect {
    guard let old = (old as? BoxCoverage)?.box else { return bounds.union(old.bounds) }
    guard old != box else { return .zero }
    let outside = box.outer.difference(from: old.outer)
    if let hole = box.hole, let oldHole = old.hole { return outside.union(hole.difference(from: oldHole)) }
    return outside.union((box.hole ?? old.hole)?.bounds ?? .zero)
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, CoverageRun) throws -> Void) throws {
    let even = box.hole?.interior ?? interior
    if case let part = rect.intersection(even), !part.isEmpty { try body(part, box.hole == nil ? .solid : .clear) }
    guard !even.contains(rect) else { return }
    try bounds.forEachPart(outside: even) { edge in
      let part = rect.intersection(edge)
      if !part.isEmpty {
        try workspace.withMask(of: box, in: edge, needing: part) { try body(part, .edge(mask: $0)) }
      }
    }
  }
}
