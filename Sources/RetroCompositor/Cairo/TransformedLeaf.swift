import CRetroCairo
import RetroLayers

/// A line of text or an image that is laid out upright and then transformed by a matrix.
struct TransformedLeaf {
  /// The area that painting can touch, in points.
  let extent: Rect
  private let leaf: Drawing
  private let matrix: AffineMatrix
  /// Whether the leaf is unsmoothed and each of its pixels maps onto exactly one pixel of the frame.
  private let isExact: Bool

  init(_ leaf: Drawing, by wanted: AffineMatrix, in viewport: Viewport) throws {
    let upright: Rect
    let isHard: Bool
    switch leaf.content {
    case .text(let run):
      let text: PlacedText = try PlacedText(run, in: viewport)
      upright = text.extent
      isHard = !text.layout.blocks.isEmpty
    case .image(let image):
      upright = image.rect.inset(by: -1 / viewport.frame.scale)
      isHard = !image.isSmooth || !viewport.frame.isAntialiased
    default:
      preconditionFailure("a transform goes down to the text and the images")
    }
    var matrix: AffineMatrix = wanted
    // The translation snaps to whole pixels, or a pivot in the middle of a pixel would misalign unsmoothed content.
    if isHard, wanted.keepsGrid {
      let scale: Double = viewport.frame.scale
      matrix.origin.x = (wanted.origin.x * scale + 0.501).rounded(.down) / scale
      matrix.origin.y = (wanted.origin.y * scale + 0.501).rounded(.down) / scale
    }
    isExact = isHard && wanted.keepsGrid && wanted.stretch == 1 && viewport.scale == viewport.frame.scale
    self.leaf = leaf
    self.matrix = matrix
    extent = upright.isEmpty ? upright : matrix.apply(to: upright).inset(by: -1 / viewport.scale)
  }

  /// Returns why a vector file needs the leaf rasterised at the frame's resolution, or nil if it does not.
  func needForPixels(in painter: PathPainter) throws -> PathPainter.PixelNeed? {
    guard painter.isVector else { return nil }
    let isVast: Bool = max(extent.width, extent.height) * painter.viewport.scale > Double(Limits.side)
    return try isVast ? .image : painter.needForPixels(in: leaf)
  }

  func paint(with painter: PathPainter) throws {
    let context: OpaquePointer = painter.context
    guard case .image(let image) = leaf.content else {
      painter.transform(to: matrix)
      return try painter.paint(leaf)
    }
    guard !isExact || painter.isVector else { return try paintUprightPixels(with: painter) }
    let fills: Drawing = image.fills(atScale: painter.viewport.frame.scale).transformed(by: matrix)
    guard !image.isPlain else { return try painter.paintContent(of: fills) }
    // After the transform, slices meet inside pixels, so their coverage must be added to avoid seams.
    cairo_push_group(context)
    cairo_set_operator(context, CAIRO_OPERATOR_ADD)
    let outcome: Result<Void, any Error> = Result { try painter.paint(fills) }
    cairo_pop_group_to_source(context)
    try outcome.get()
    cairo_paint(context)
  }

  /// Rasterises the image upright and then transforms the result. Sampling the rotated image directly could pick a
  /// different source pixel wherever a frame pixel's centre lies exactly between two.
  private func paintUprightPixels(with painter: PathPainter) throws {
    let viewport: Viewport = painter.viewport
    let clip: PixelRect = viewport.clip
    let shown: Rect = Rect(
      x: Double(clip.x) / viewport.scale, y: Double(clip.y) / viewport.scale,
      width: Double(clip.width) / viewport.scale, height: Double(clip.height) / viewport.scale)
    let upright: Viewport = Viewport(
      scale: viewport.scale, clip: PixelRect(covering: matrix.inverse.apply(to: shown), scale: viewport.scale),
      isAntialiased: viewport.isAntialiased, workspace: viewport.workspace)
    painter.transform(to: matrix)
    try PathPainter(context: painter.context, viewport: upright, renderer: painter.renderer).paintAsImage(leaf)
  }
}
