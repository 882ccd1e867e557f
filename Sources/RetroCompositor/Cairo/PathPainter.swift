import CRetroCairo
import RetroLayers

/// Paints a drawing on a Cairo context as paths, in points.
///
/// It serves the Cairo renderer, SVG and PDF output, host contexts that are off the pixel grid, and rasterised leaves.
struct PathPainter {
  let context: OpaquePointer
  /// The resolution and the clip for the parts that must be rasterised.
  let viewport: Viewport
  /// The renderer that rasterises those parts.
  var renderer: Renderer = .fast
  /// Called with the rectangle of each image that must not be smoothed, because Cairo's SVG does not record that.
  var onHardImage: (PixelRect) -> Void = { _ in }

  var target: cairo_surface_type_t { cairo_surface_get_type(cairo_get_target(context)) }

  var isVector: Bool {
    [CAIRO_SURFACE_TYPE_PDF, CAIRO_SURFACE_TYPE_PS, CAIRO_SURFACE_TYPE_SVG, CAIRO_SURFACE_TYPE_RECORDING].contains(
      target)
  }

  /// Paints in the context's current user space, and leaves the context's state as it was.
  func paint(_ drawing: Drawing) throws {
    cairo_save(context)
    do {
      defer { cairo_restore(context) }
      cairo_set_antialias(context, viewport.isAntialiased ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE)
      try needForPixels(in: drawing) == nil ? paintContent(of: drawing) : paintAsImage(drawing)
    }
    try check(cairo_status(context))
  }

  func paintContent(of drawing: Drawing) throws {
    switch drawing.content {
    case .empty, .shadow:
      break
    case .fill(let shape, let paint):
      if let (styledPath, strokeStyle) = shape.stroke { return try stroke(styledPath, with: strokeStyle, paint: paint) }
      try addPath(of: shape)
      switch paint.source {
      case .color(let color): fill(with: color)
      case .gradient(let gradient): fill(with: gradient)
      case .image(let image): try fill(with: image)
      }
    case .group(let children):
      for child in children { try paint(child) }
    case .faded(let child, let opacity):
      guard opacity < 1 else { return try paint(child) }
      try withGroup(of: child) { cairo_set_source(context, $0) }
      cairo_paint_with_alpha(context, opacity)
    case .masked(let child, let mask):
      // Cairo allocates a group as large as the clip, and a host's surface may be huge, so the clip is narrowed first.
      if !isVector, let area = mask.opaqueShape?.bounds.inset(by: -2 / viewport.scale) {
        cairo_rectangle(context, area.x, area.y, area.width, area.height)
        cairo_clip(context)
      }
      // The group is painted before the shape's clip is set. Otherwise the clip would antialias the edge twice.
      try withGroup(of: child) { cairo_set_source(context, $0) }
      guard let shape = mask.opaqueShape else { return try withGroup(of: mask) { cairo_mask(context, $0) } }
      try addPath(of: shape)
      cairo_clip(context)
      cairo_paint(context)
    case .text(let run):
      try paint(run)
    case .image(let image):
      try paintContent(of: image.fills(atScale: viewport.scale))
    case .transformed(let leaf, let matrix):
      try TransformedLeaf(leaf, by: matrix, in: viewport).paint(with: self)
    }
  }

  private func withGroup(of drawing: Drawing, _ use: (OpaquePointer?) -> Void) throws {
    cairo_push_group(context)
    let outcome = Result { try paint(drawing) }
    let group = cairo_pop_group(context)
    defer { cairo_pattern_destroy(group) }
    try outcome.get()
    use(group)
  }

  func setSource(_ color: Color) {
    cairo_set_source_rgba(context, color.red, color.green, color.blue, color.alpha)
  }

  private func fill(with color: Color) {
    setSource(color)
    cairo_fill(context)
  }

  private func fill(with gradient: Gradient) {
    guard !fillAsStripes(with: gradient) else { return }
    if let color = GradientShader(gradient, in: viewport).solidColor { return fill(with: color) }
    // A PDF extends a gradient with its end colours, which are ambiguous at a hard stop. So the ends are moved
    // outwards.
    let margin = isVector && target != CAIRO_SURFACE_TYPE_SVG && gradient.endsInHardStop ? 0.125 : 0
    var reach = -margin...1 + margin
    let pattern: OpaquePointer?
    switch gradient.geometry {
    case .linear(let start, let end):
      let first = start - (end - start) * margin
      let last = end + (end - start) * margin
      pattern = cairo_pattern_create_linear(first.x, first.y, last.x, last.y)
    case .radial(let matrix):
      transform(to: matrix)
      reach = 0...reach.upperBound
      pattern = cairo_pattern_create_radial(0, 0, 0, 0, 0, reach.upperBound)
    case .conic:
      preconditionFailure("Cairo has no such gradient, so it is painted as an image")
    }
    defer { cairo_pattern_destroy(pattern) }
    for (location, color) in gradient.repeats || margin > 0 ? gradient.stops(carriedOver: reach) : gradient.stops {
      let offset = (location - reach.lowerBound) / (reach.upperBound - reach.lowerBound)
      cairo_pattern_add_color_stop_rgba(pattern, offset, color.red, color.green, color.blue, color.alpha)
    }
    cairo_pattern_set_extend(pattern, gradient.repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD)
    cairo_set_source(context, pattern)
    cairo_fill(context)
  }
}

extension Gradient {
  /// The stops, extended to both ends of `reach`. Otherwise Cairo blends the last stop of a repeat into the first.
  func stops(carriedOver reach: ClosedRange<Double>) -> [(location: Double, color: Color)] {
    let stops = stops
    return [(reach.lowerBound, stops[0].color)] + stops + [(reach.upperBound, stops[stops.count - 1].color)]
  }

  fileprivate var endsInHardStop: Bool {
    let locations = stops.map(\.location)
    return !repeats && (locations.first == locations.dropFirst().first || locations.last == locations.dropLast().last)
  }
}

extension Drawing {
  /// The shape, if the drawing is an unstroked shape filled with an opaque colour. Such a mask can be applied as a
  /// clip.
  fileprivate var opaqueShape: Shape? {
    guard case .fill(let shape, let paint) = content, case .color(let color) = paint.source, color.alpha == 1 else {
      return nil
    }
    return shape.stroke == nil ? shape : nil
  }
}
