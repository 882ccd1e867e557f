import CRetroCairo
import RetroLayers

extension PathPainter {
  /// Paints a surface's pixels as rectangles, which no SVG viewer smooths. Returns false if too many are needed.
  func paintAsBlocks(_ surface: Surface) -> Bool {
    let rect = surface.rect
    func row(_ y: Int) -> UnsafeBufferPointer<UInt32> {
      UnsafeBufferPointer(start: surface.words(x: rect.x, y: y), count: rect.width)
    }
    let tops = (rect.y..<rect.maxY).filter { $0 == rect.y || !row($0).elementsEqual(row($0 - 1)) }
    guard let colors = ColorTable(tops.lazy.flatMap(row))?.colors.sorted().drop(while: { $0 == 0 }),
      colors.count * tops.count * rect.width <= 1 << 26
    else { return false }
    var layers: [[PixelRect]] = []
    var count: Int = 0
    for color in colors {
      // An opaque colour extends under the colours painted after it, so that no seam shows at any zoom.
      layers.append(
        zip(tops, tops.dropFirst() + [rect.maxY]).flatMap { top, bottom in
          let pixels = row(top)
          return PixelRect.runs(count: rect.width, y: top) {
            color >> 24 == 255 ? pixels[$0] >= color : pixels[$0] == color
          }
          .map { PixelRect(x: rect.x + $0.x, y: top, width: $0.width, height: bottom - top) }
        })
      count += layers[layers.count - 1].count
      guard count <= 50_000 else { return false }
    }
    for (color, blocks) in zip(colors, layers) {
      for block in blocks {
        cairo_rectangle(context, Double(block.x), Double(block.y), Double(block.width), Double(block.height))
      }
      setSource(Color(pixel: color))
      cairo_fill(context)
    }
    return true
  }
}
