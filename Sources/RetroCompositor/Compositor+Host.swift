import CCairo
import RetroLayers
import RetroPlatform

extension Compositor {
  /// Draws one frame into the host's `cairo_t`, over what is there, with its top left corner at the user origin.
  ///
  /// One point is one user unit. The context's transform, clip and device scale apply, and set the resolution in place
  /// of the scene's `scale`. Its state and its current path are left as they were.
  public func draw(_ scene: Scene, value: Double, time: Double = 0, in context: OpaquePointer) throws {
    try reportingErrors(in: "the host's context") { try check(cairo_status(context)) }
    let device = Self.deviceMatrix(of: context)
    var sharp = scene
    sharp.scale = max(hypot(device.xx, device.yx), hypot(device.xy, device.yy))
    let composition = try reportingErrors(in: "at the host's scale of \(sharp.scale.brief)") {
      try sharp.composition(value: value, time: time)
    }
    for offset in [device.x0, device.y0] {
      try offset.checked(in: -Limits.coordinate...Limits.coordinate, as: "the host's translation in pixels")
    }
    let painter = PathPainter(
      context: context, viewport: Viewport(composition, clip: composition.bounds, workspace: workspace))
    let path = cairo_copy_path(context)
    cairo_save(context)
    defer {
      cairo_restore(context)
      cairo_new_path(context)
      cairo_append_path(context, path)
      cairo_path_destroy(path)
    }
    cairo_new_path(context)
    cairo_set_operator(context, CAIRO_OPERATOR_OVER)
    guard Self.isOnPixelGrid(device, of: context) else { return try painter.paint(composition.drawing) }
    let surface = try paint(composition)
    cairo_scale(context, 1 / sharp.scale, 1 / sharp.scale)
    painter.paint(surface, filter: CAIRO_FILTER_NEAREST)
    try check(cairo_status(context))
  }

  /// From user space to the pixels of the surface that is being drawn on.
  private static func deviceMatrix(of context: OpaquePointer) -> cairo_matrix_t {
    var (user, surface, device) = (cairo_matrix_t(), cairo_matrix_t(), cairo_matrix_t())
    cairo_get_matrix(context, &user)
    cairo_surface_get_device_scale(cairo_get_group_target(context), &surface.xx, &surface.yy)
    cairo_surface_get_device_offset(cairo_get_group_target(context), &surface.x0, &surface.y0)
    cairo_matrix_multiply(&device, &user, &surface)
    return device
  }

  /// Whether a rendered frame's pixels would fall exactly on the host's.
  private static func isOnPixelGrid(_ device: cairo_matrix_t, of context: OpaquePointer) -> Bool {
    let vectorTypes = [
      CAIRO_SURFACE_TYPE_PDF, CAIRO_SURFACE_TYPE_PS, CAIRO_SURFACE_TYPE_SVG, CAIRO_SURFACE_TYPE_RECORDING,
    ]
    return !vectorTypes.contains(cairo_surface_get_type(cairo_get_target(context)))
      && device.xx > 0 && device.xx == device.yy && device.xy == 0 && device.yx == 0
      && abs(device.x0.remainder(dividingBy: 1)) < 1e-6 && abs(device.y0.remainder(dividingBy: 1)) < 1e-6
  }
}
