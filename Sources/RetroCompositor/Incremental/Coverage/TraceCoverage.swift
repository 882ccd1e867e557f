import CRetroSpans
import RetroLayers

/// The coverage of a traced part of a stroke, computed as the maximum over short, overlapping pieces.
///
/// The pieces lie at fixed positions along the path, so only the pieces at a moving end are rasterised again.
final class TraceCoverage: Coverage {
  let bounds: PixelRect
  var interior: PixelRect { .zero }
  /// The styled path with its trace removed.
  private let whole: StyledPath
  private let trace: Range<Double>
  private let viewport: Viewport
  private lazy var pieces: StrokeParts = {
    let pieces: StrokeParts = StrokeParts(of: whole, in: viewport)
    _ = pieces.show(trace)
    return pieces
  }()

  init(_ styledPath: StyledPath, trace: Range<Double>, in viewport: Viewport) {
    var whole: StyledPath = styledPath
    whole.trace = nil
    self.whole = whole
    self.trace = trace
    self.viewport = viewport
    bounds = PixelRect(covering: Shape(whole).bounds, scale: viewport.scale).intersection(viewport.clip)
  }

  func takeOver(from old: any Coverage) -> PixelRect {
    guard let old = old as? TraceCoverage, old.whole == whole else { return bounds.union(old.bounds) }
    pieces = old.pieces
    return pieces.show(trace)
  }

  func forEachRun(in rect: PixelRect, _ body: (PixelRect, CoverageRun) throws -> Void) throws {
    try viewport.workspace.withScratch(.alpha, covering: rect) { mask in
      mask.clear(rect)
      try pieces.forEach(touching: rect) { piece, part in
        retro_keep_greater(
          mask.bytes(x: part.x, y: part.y), mask.stride, piece.bytes(x: part.x, y: part.y), piece.stride, part.width,
          part.height)
      }
      try body(rect, .edge(mask: mask))
    }
  }
}

/// The pieces of a traced stroke and their rasterised coverage, cached from one frame to the next.
private final class StrokeParts {
  private final class StrokePart {
    /// The piece's range of arc length along the path.
    let span: Range<Double>
    let isCurves: Bool
    let bounds: PixelRect
    let stroke: Drawing
    var rasterized: RasterizedLeaf?

    init(span: Range<Double>, isCurves: Bool, bounds: PixelRect, stroke: Drawing) {
      self.span = span
      self.isCurves = isCurves
      self.bounds = bounds
      self.stroke = stroke
    }
  }

  private static let leastPixels: Double = 8
  private static let mostPieces: Double = 256

  private let measure: PathMeasure
  private let viewport: Viewport
  private let step: Double
  private var pieces: [StrokePart?] = []

  init(of styledPath: StyledPath, in viewport: Viewport) {
    measure = PathMeasure(styledPath, scale: viewport.scale)
    self.viewport = viewport
    step = max(Self.leastPixels * measure.pixel, measure.overlap, measure.length / Self.mostPieces)
  }

  /// Updates the pieces for a new trace, and returns the pixels that may differ from the previous trace.
  func show(_ trace: Range<Double>) -> PixelRect {
    let low: Double = trace.lowerBound * measure.length
    let high: Double = trace.upperBound * measure.length
    var changed: PixelRect = PixelRect.zero
    while Double(pieces.count) * step < high { pieces.append(nil) }
    for index in pieces.indices {
      let start: Double = Double(index) * step
      // A piece is skipped if the previous piece's overlap already reaches the tip.
      let isLit: Bool = start + step > low && start + (start > low ? measure.overlap : 0) < high
      let span: Range<Double>? = isLit ? max(start, low)..<min(start + step + measure.overlap, high) : nil
      let isCurves: Bool? = span.map { measure.changesCorners(in: $0, of: low..<high) }
      guard span != pieces[index]?.span || isCurves != pieces[index]?.isCurves else { continue }
      changed = changed.union(pieces[index]?.bounds ?? .zero)
      pieces[index] = span.map { piece($0, asCurves: isCurves == true) }
      changed = changed.union(pieces[index]?.bounds ?? .zero)
    }
    return changed
  }

  /// Calls `body` with the coverage of each piece that touches `rect`, and with the part of `rect` inside that piece.
  func forEach(touching rect: PixelRect, _ body: (Surface, PixelRect) -> Void) throws {
    for case let piece? in pieces {
      let part: PixelRect = piece.bounds.intersection(rect)
      guard !part.isEmpty else { continue }
      let rasterized: RasterizedLeaf =
        try piece.rasterized ?? RasterizedLeaf(piece.stroke, format: .alpha, in: viewport)
      piece.rasterized = rasterized
      let pixels: Surface = try rasterized.pixels()
      body(pixels, part)
      withExtendedLifetime(pixels) {}
    }
  }

  private func piece(_ span: Range<Double>, asCurves: Bool) -> StrokePart {
    let shape: Shape = Shape(measure.part(span, asCurves: asCurves))
    let bounds: PixelRect = shape.isEmpty ? .zero : PixelRect(covering: shape.bounds, scale: viewport.scale)
    return StrokePart(
      span: span, isCurves: asCurves, bounds: bounds.intersection(viewport.clip),
      stroke: .fill(shape, with: Color.black))
  }
}
