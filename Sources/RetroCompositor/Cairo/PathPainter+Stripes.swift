import CRetroCairo
import RetroLayers
import RetroPlatform

extension PathPainter {
  /// Fills the current path with a repeating gradient of flat bands, as rectangles. Returns false for other gradients.
  ///
  /// PDF viewers sample a gradient too coarsely to find such bands, and Cairo does not smooth their edges.
  func fillAsStripes(with gradient: Gradient) -> Bool {
    guard gradient.repeats, case .linear(let start, let end) = gradient.geometry else { return false }
    let stops = gradient.stops(carriedOver: 0...1)
    let bands = zip(stops, stops.dropFirst()).filter {
      $1.location > $0.location && $0.color.alpha + $1.color.alpha > 0
    }
    let runX = end.x - start.x
    let runY = end.y - start.y
    guard bands.allSatisfy({ $0.color == $1.color }), hypot(runX, runY) * viewport.scale >= 2 else { return false }

    cairo_save(context)
    defer { cairo_restore(context) }
    cairo_clip_preserve(context)
    // From here on, one unit along x is one repeat.
    transform(to: AffineMatrix(origin: start, u: Point(x: runX, y: runY), v: Point(x: -runY, y: runX)))
    var left = 0.0
    var top = 0.0
    var right = 0.0
    var bottom = 0.0
    cairo_clip_extents(context, &left, &top, &right, &bottom)
    guard (right - left) * Double(bands.count) <= 500, hypot(runX, runY) * viewport.scale <= 100_000 else {
      return false
    }
    cairo_new_path(context)
    for (start, end) in bands {
      for offset in stride(from: left.rounded(.down), to: right, by: 1) {
        cairo_rectangle(context, offset + start.location, top, end.location - start.location, bottom - top)
      }
      setSource(start.color)
      cairo_fill(context)
    }
    return true
  }
}
