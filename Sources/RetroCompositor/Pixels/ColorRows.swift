import CRetroSpans
import RetroLayers

/// A view of the premultiplied source colours for a rectangle of pixels, starting at its top left corner.
///
/// A solid colour or an axis-aligned gradient stores only one word, one row or one column.
struct ColorRows {
  let first: UnsafePointer<UInt32>
  /// The words from one row to the next, or 0 if all rows are alike.
  let stride: Int
  /// Whether each row is one word, repeated.
  let isOneColorPerRow: Bool
  /// The bias added to a colour times a coverage before the product is divided by 255.
  var rounding: UInt16 = Rounding.ours
}

extension ColorRows {
  func moved(x: Int, y: Int) -> ColorRows {
    ColorRows(
      first: first + (y &* stride &+ (isOneColorPerRow ? 0 : x)), stride: stride, isOneColorPerRow: isOneColorPerRow)
  }

  init(_ surface: borrowing Surface, at area: PixelRect) {
    self.init(first: surface.words(x: area.x, y: area.y), stride: surface.stride / 4, isOneColorPerRow: false)
  }
}

// These use our own loops because a leaf's runs are short and many. Cairo takes longer to set up a run than the loops
// take to paint it, and would need every gradient expanded to a full image.
extension Surface {
  /// Replaces the pixels of `area`.
  func copy(_ source: ColorRows, in area: PixelRect) {
    let target = rows(of: area)
    guard !source.isOneColorPerRow else { return retro_fill(target, source.first, source.stride) }
    retro_copy(
      retro_rows(first: target.pixels, stride: stride), source.first, 4 &* source.stride, 4 &* area.width, area.height)
  }

  /// Composites over the pixels of `area`.
  func blend(_ source: ColorRows, through mask: Surface?, in area: PixelRect) {
    retro_blend(
      rows(of: area), source.first, source.stride, source.isOneColorPerRow, mask?.bytes(x: area.x, y: area.y),
      mask?.stride ?? 0,
      source.rounding)
  }

  /// Multiplies each pixel of `area` by its coverage in `mask`.
  func cut(_ area: PixelRect, by mask: Surface, rounding: UInt16 = Rounding.ours) {
    retro_cut(rows(of: area), mask.bytes(x: area.x, y: area.y), mask.stride, rounding)
  }

  private func rows(of area: PixelRect) -> retro_area {
    retro_area(pixels: words(x: area.x, y: area.y), stride: stride / 4, width: area.width, height: area.height)
  }
}
