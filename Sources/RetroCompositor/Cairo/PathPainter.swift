import CCairo
import RetroLayers

/// Hands a drawing to Cairo as paths, in points: for SVG, PDF and turned hosts, and for text, images and polygons.
struct PathPainter {
  let context: OpaquePointer
  /// The resolution of the blurs, which become images, and the part of the picture that they cover.
  let viewport: Viewport

  /// Paints in the context's current user space, and leaves its state as it was.
  func paint(_ drawing: Drawing) throws {
    cairo_save(context)
    do {
      defer { cairo_restore(context) }
      cairo_set_antialias(context, viewport.isAntialiased ? CAIRO_ANTIALIAS_DEFAULT : CAIRO_ANTIALIAS_NONE)
      try paintContent(of: drawing)
    }
    try check(cairo_status(context))
  }

  private func paintContent(of drawing: Drawing) throws {
    switch drawing.content {
    case .empty:
      break
    case .fill(let shape, let paint):
      addPath(of: shape)
      guard !fillAsStripes(with: paint) else { return }
      setSource(paint)
      cairo_fill(context)
    case .group(let children):
      for child in children { try paint(child) }
    case .faded(let child, let opacity):
      try withGroup(of: child) { cairo_set_source(context, $0) }
      cairo_paint_with_alpha(context, opacity)
    case .masked(let child, let mask):
      if let shape = mask.opaqueShape {
        addPath(of: shape)
        cairo_clip(context)
        try withGroup(of: child) { cairo_set_source(context, $0) }
        cairo_paint(context)
      } else {
        try withGroup(of: child) { cairo_set_source(context, $0) }
        try withGroup(of: mask) { cairo_mask(context, $0) }
      }
    case .shadow:
      try paintAsImage(drawing)
    case .text(let run):
      try addPath(of: run)
      setSource(.color(run.color))
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
      cairo_fill(context)
    case .image(let image):
      try paint(image, as: drawing)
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

  private func paintAsImage(_ drawing: Drawing) throws {
    let slot = Slot()
    _ = try slot.show(drawing, in: viewport)
    guard !slot.bounds.isEmpty else { return }
    let surface = try Surface(.color, rect: slot.bounds)
    try slot.paint(slot.bounds, replacing: surface)
    let pixel = 1 / viewport.scale
    cairo_scale(context, pixel, pixel)
    paint(surface, filter: CAIRO_FILTER_GOOD)
  }

  private func paint(_ image: PlacedImage, as drawing: Drawing) throws {
    let surface = try viewport.workspace.image(image.source)
    let rect = image.rect
    var (scaleX, scaleY) = (rect.width / Double(surface.rect.width), rect.height / Double(surface.rect.height))
    if image.fit != .stretch {
      scaleX = image.fit == .aspectFit ? min(scaleX, scaleY) : max(scaleX, scaleY)
      scaleY = scaleX
    }
    let (width, height) = (scaleX * Double(surface.rect.width), scaleY * Double(surface.rect.height))
    // Thinner than Cairo's grid: nothing would show, and the matrix might not invert.
    guard min(width, height) * viewport.scale >= 1 / 256 else { return }
    try (max(width, height) * viewport.scale).checked(in: 0...Limits.coordinate, as: "an image's scaled size in pixels")
    let isSmooth = image.isSmooth && viewport.isAntialiased
    // Cairo cannot keep pixels hard in SVG, and fails on a vast image in PDF. Those are drawn at the frame's resolution.
    let target = cairo_surface_get_type(cairo_get_target(context))
    let isVast = max(width, height) * viewport.scale > Double(Limits.side)
    if target == CAIRO_SURFACE_TYPE_SVG && !isSmooth || target == CAIRO_SURFACE_TYPE_PDF && isVast {
      return try paintAsImage(drawing)
    }
    cairo_rectangle(context, rect.x, rect.y, rect.width, rect.height)
    if image.fit == .aspectFill { cairo_clip(context) } else { cairo_new_path(context) }
    cairo_translate(context, rect.center.x - width / 2, rect.center.y - height / 2)
    cairo_scale(context, scaleX, scaleY)
    paint(surface, filter: isSmooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST)
  }

  func paint(_ surface: Surface, filter: cairo_filter_t) {
    let rect = surface.rect
    cairo_set_source_surface(context, surface.handle, Double(rect.x), Double(rect.y))
    cairo_pattern_set_filter(cairo_get_source(context), filter)
    cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD)
    cairo_rectangle(context, Double(rect.x), Double(rect.y), Double(rect.width), Double(rect.height))
    cairo_fill(context)
  }

  func setSource(_ paint: Paint) {
    switch paint.source {
    case .color(let color):
      cairo_set_source_rgba(context, color.red, color.green, color.blue, color.alpha)
    case .gradient(let gradient):
      if let color = Ramp(gradient, in: viewport).evenColor { return setSource(.color(color)) }
      let pattern = cairo_pattern_create_linear(gradient.start.x, gradient.start.y, gradient.end.x, gradient.end.y)
      defer { cairo_pattern_destroy(pattern) }
      for (location, color) in gradient.repeats ? gradient.stopsFromEndToEnd : gradient.stops {
        cairo_pattern_add_color_stop_rgba(pattern, location, color.red, color.green, color.blue, color.alpha)
      }
      cairo_pattern_set_extend(pattern, gradient.repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD)
      cairo_set_source(context, pattern)
    }
  }
}

extension Drawing {
  /// The shape, if the drawing is one that is filled with an opaque colour and so masks like a clip.
  var opaqueShape: Shape? {
    guard case .fill(let shape, let paint) = content, case .color(let color) = paint.source, color.alpha == 1 else {
      return nil
    }
    return shape
  }
}
