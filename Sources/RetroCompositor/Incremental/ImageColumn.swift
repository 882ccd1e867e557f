import RetroLayers

/// A stretched part of an image whose columns are all alike, as the middle of most nine-slice bars is.
///
/// It is painted by repeating one column. A bar that grows is then repainted only at its tip.
enum ImageColumn {
  /// Returns the fill of one column, if the whole fill is that column repeated.
  static func drawing(for shape: Shape, filledWith paint: ImagePaint, in viewport: Viewport) throws -> Drawing? {
    guard case .rounded(let box, nil) = shape.outline else { return nil }
    var image: ImagePaint = paint
    let matrix: AffineMatrix = image.matrix
    // Cairo shrinks an image with another filter, which rounds differently at each size.
    let isEnlarged: Bool = min(matrix.u.x, matrix.v.y) * viewport.scale > 0.999 && matrix.u.y == 0 && matrix.v.x == 0
    guard isEnlarged, image.fit == nil, !image.tile.repeatsAcross, !image.tile.repeatsDown,
      image.tile.source.svg == nil, image.tile.crop.area <= 4096, RoundedBox(box, in: viewport).isWholePixels,
      try viewport.workspace.surface(for: image.tile).hasLikeColumns
    else { return nil }
    let pixel: Double = 1 / viewport.scale
    image.matrix.origin.x = Double(viewport.clip.x) * pixel
    image.matrix.u.x = pixel
    let column: Rect = Rect(x: image.matrix.origin.x, y: box.rect.y, width: pixel, height: box.rect.height)
    return .fill(.rectangle(column), with: Paint(source: .image(image)))
  }
}

extension Surface {
  fileprivate var hasLikeColumns: Bool {
    (rect.y..<rect.maxY).allSatisfy { y in
      let row: UnsafeMutablePointer<UInt32> = words(x: rect.x, y: y)
      return (1..<rect.width).allSatisfy { row[$0] == row[0] }
    }
  }
}
