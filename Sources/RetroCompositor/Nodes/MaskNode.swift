import CCairo
import RetroLayers

/// A node seen through the alpha of another.
final class MaskNode: Node {
  private let viewport: Viewport
  private let content: Slot = Slot()
  private let mask: Slot = Slot()
  /// Set when the mask is an opaque shape, whose coverage can serve without being painted first.
  private var coverage: Coverage?
  private(set) var bounds: PixelRect = .zero

  init(_ viewport: Viewport) {
    self.viewport = viewport
  }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .masked(let child, let maskDrawing) = drawing.content else { return nil }
    let oldBounds = bounds
    let changed = try content.show(child, in: viewport).union(mask.show(maskDrawing, in: viewport))
    coverage = maskDrawing.opaqueShape.flatMap { Coverage($0, in: viewport) }
    bounds = content.bounds.intersection(mask.bounds)
    return changed.intersection(bounds.union(oldBounds))
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    // Opaque content under a full mask hides the target, so it can be painted in its place.
    if let coverage, coverage.interior.contains(rect), content.opaqueRect.contains(rect) {
      return try content.paint(rect, replacing: target)
    }
    try content.withPixels(of: rect, from: viewport.workspace) { pixels in
      try withMask(covering: rect) { try target.composite(.surface(pixels), through: $0, in: rect) }
    }
  }

  /// On a clear backdrop the content needs no surface of its own, and only its edges need cutting.
  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    try content.paint(rect, replacing: target)
    try rect.forEachPart(outside: coverage?.interior ?? .zero) { edge in
      try withMask(covering: edge) { try target.composite(.surface($0), using: CAIRO_OPERATOR_DEST_IN, in: edge) }
    }
  }

  private func withMask(covering rect: PixelRect, _ body: (Surface) throws -> Void) throws {
    guard let coverage else { return try mask.withPixels(of: rect, from: viewport.workspace, body) }
    try coverage.withMask(covering: rect, from: viewport.workspace, body)
  }
}
