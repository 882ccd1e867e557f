import RetroImages

/// An image in a rectangle. It is converted to fills only after it is mapped to the picture, so that its slices can
/// meet on pixel boundaries.
package struct PlacedImage: Hashable, Sendable {
  /// One column or row of slices.
  private struct Band {
    /// The range of picture pixels that the band covers.
    let target: Range<Double>
    /// The range of image pixels that the band shows.
    let source: Range<Int>
    /// The picture position of the first source pixel, and the number of picture pixels per source pixel.
    let origin: Double
    let zoom: Double
    var repeats: Bool = false
  }

  package let source: ImageSource
  package var rect: Rect
  let fit: ImageFit
  package let isSmooth: Bool
  var crop: PixelRect?
  var slice: Insets?
  var pixelsInPoint: Double = 1
  var repeats: Bool = false
  /// How far a repeating image has scrolled, as a fraction of its own length.
  var drift: Double = 0
  var driftsAcross: Bool = false
  var turns: Bool = false
  var tint: Color = .white
  /// The bar's direction, along which the image scrolls.
  var direction: Direction = .right

  /// Whether the image is drawn once and scaled, with no slices or repeats.
  package var isPlain: Bool { slice == nil && !repeats }

  package func fills(atScale scale: Double) -> Drawing {
    let turn = BarPlacement(turns ? direction : .right)
    let crop = crop ?? source.bounds
    let frame = turn.direction == .right ? rect : turn.unapply(to: rect)
    guard !isPlain else { return fitted(crop, in: frame).mapped(by: turn) }
    let slice = slice ?? Insets()
    let heading = BarPlacement(turns ? .right : direction).apply(
      toVector: driftsAcross ? Point(x: 0, y: drift) : Point(x: drift, y: 0))
    let columns = bands(
      frame.x...frame.maxX, crop.x..<crop.maxX, caps: (slice.left, slice.right), drift: heading.x, scale: scale)
    let rows = bands(
      frame.y...frame.maxY, crop.y..<crop.maxY, caps: (slice.top, slice.bottom), drift: heading.y, scale: scale)
    return Drawing.group(rows.flatMap { row in columns.map { piece(column: $0, row: row, scale: scale) } }).mapped(
      by: turn)
  }

  private func fitted(_ crop: PixelRect, in frame: Rect) -> Drawing {
    var scaleX = frame.width / Double(crop.width)
    var scaleY = frame.height / Double(crop.height)
    if fit != .stretch {
      scaleX = fit == .aspectFit ? min(scaleX, scaleY) : max(scaleX, scaleY)
      scaleY = scaleX
    }
    let width = scaleX * Double(crop.width)
    let height = scaleY * Double(crop.height)
    let whole = Rect(x: frame.center.x - width / 2, y: frame.center.y - height / 2, width: width, height: height)
    let matrix = AffineMatrix(
      origin: Point(x: whole.x, y: whole.y), u: Point(x: scaleX, y: 0), v: Point(x: 0, y: scaleY))
    let paint = ImagePaint(
      tile: ImagePaint.Tile(source: source, crop: crop, tint: tint), matrix: matrix, isSmooth: isSmooth, fit: fit)
    return .fill(.rectangle(frame), with: Paint(source: .image(paint)))
  }

  private func bands(
    _ span: ClosedRange<Double>, _ pixels: Range<Int>, caps: (Double, Double), drift: Double, scale: Double
  ) -> [Band] {
    let start = (span.lowerBound * scale).rounded()
    let end = (span.upperBound * scale).rounded()
    let zoom = scale / pixelsInPoint
    let first = min(Int(caps.0.rounded()), pixels.count)
    let last = min(Int(caps.1.rounded()), pixels.count - first)
    func length(_ cap: Int) -> Double { cap > 0 ? max((Double(cap) * zoom).rounded(), 1) : 0 }
    // If the caps do not both fit, crop them in proportion to their sizes.
    let before = min(length(first), ((end - start) * length(first) / max(length(first) + length(last), 1)).rounded())
    let inside = start + before..<max(end - length(last), start + before)
    // If the caps meet in the image and leave no middle, use the pixel before their seam as the middle.
    let middle =
      max(
        min(pixels.lowerBound + first, pixels.upperBound - last - 1), pixels.lowerBound)..<max(
        pixels.upperBound - last, pixels.lowerBound + 1)
    return [
      Band(
        target: start..<inside.lowerBound, source: pixels.prefix(first), origin: start,
        zoom: length(first) / Double(first)),
      Band(
        target: inside, source: middle,
        origin: inside.lowerBound + (repeats ? drift * Double(middle.count) * zoom : 0),
        zoom: repeats ? zoom : (inside.upperBound - inside.lowerBound) / Double(middle.count), repeats: repeats),
      Band(
        target: inside.upperBound..<max(end, inside.upperBound), source: pixels.suffix(last),
        origin: end - length(last),
        zoom: length(last) / Double(last)),
    ]
  }

  private func piece(column: Band, row: Band, scale: Double) -> Drawing {
    guard !column.target.isEmpty, !row.target.isEmpty else { return .empty }
    let crop = PixelRect(
      x: column.source.lowerBound, y: row.source.lowerBound, width: column.source.count, height: row.source.count)
    let paint = ImagePaint(
      tile: ImagePaint.Tile(
        source: source, crop: crop, repeatsAcross: column.repeats, repeatsDown: row.repeats, tint: tint),
      matrix: AffineMatrix(
        origin: Point(x: column.origin / scale, y: row.origin / scale), u: Point(x: column.zoom / scale, y: 0),
        v: Point(x: 0, y: row.zoom / scale)), isSmooth: isSmooth)
    let area = Rect(
      left: column.target.lowerBound / scale, top: row.target.lowerBound / scale,
      right: column.target.upperBound / scale,
      bottom: row.target.upperBound / scale)
    return .fill(.rectangle(area), with: Paint(source: .image(paint)))
  }
}
