import CRetroCairo
import RetroLayers
import RetroPlatform

extension Compositor {
  /// Draws one frame into the host's `cairo_t`, over what is there, with its top left corner at the user origin.
  ///
  /// One point is one user unit. The context's transform, clip and device scale apply, and set the resolution in place
  /// of the scene's `scale`. Pixel art keeps its own resolution, and is drawn `zoom` times as large. The context's
  /// state and current path are left as they were.
  public func draw(_ scene: Scene, at moment: Moment, in context: OpaquePointer) throws {
    let evaluator: SceneEvaluator = try evaluator(for: scene.fitted(toHostScale: Self.scale(of: context)))
    try draw(evaluator.composition(at: moment), in: context)
  }

  /// Draws one frame into the host's `cairo_t`, with the named values at the scene's initial settings.
  public func draw(_ scene: Scene, value: Double, time: Double = 0, in context: OpaquePointer) throws {
    try draw(scene, at: Moment(value: value, time: time), in: context)
  }

  /// The number of the host's device pixels in one user unit.
  package static func scale(of context: OpaquePointer) throws -> Double {
    try reportingErrors(in: "the host's context") { try check(cairo_status(context)) }
    let device = deviceMatrix(of: context)
    for offset in [device.x0, device.y0] {
      try offset.checked(in: -Limits.coordinate...Limits.coordinate, as: "the host's translation in pixels")
    }
    return max(hypot(device.xx, device.yx), hypot(device.xy, device.yy))
  }

  /// Returns whether the frame's pixels fell exactly on the host's.
  @discardableResult
  package func draw(_ composition: Composition, in context: OpaquePointer) throws -> Bool {
    let raster = composition.raster
    let painter = PathPainter(context: context, viewport: Viewport(raster, workspace: workspace), renderer: renderer)
    let isOnGrid = !painter.isVector && Self.isOnPixelGrid(Self.deviceMatrix(of: context))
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
    if isOnGrid || raster.isPixelArt {
      cairo_scale(context, 1 / raster.scale, 1 / raster.scale)
      painter.paint(try take(composition).pixels, isSmooth: false)
      try check(cairo_status(context))
    } else {
      _ = try withCanvas(showing: composition, takeDamage)
      try painter.paintFrame(composition.drawing)
    }
    return isOnGrid
  }

  /// The matrix from user space to the pixels of the surface that is being drawn on.
  private static func deviceMatrix(of context: OpaquePointer) -> cairo_matrix_t {
    var user = cairo_matrix_t()
    var surface = cairo_matrix_t()
    var device = cairo_matrix_t()
    cairo_get_matrix(context, &user)
    cairo_surface_get_device_scale(cairo_get_group_target(context), &surface.xx, &surface.yy)
    cairo_surface_get_device_offset(cairo_get_group_target(context), &surface.x0, &surface.y0)
    cairo_matrix_multiply(&device, &user, &surface)
    return device
  }

  /// Whether a rendered frame's pixels would fall exactly on the host's.
  private static func isOnPixelGrid(_ device: cairo_matrix_t) -> Bool {
    device.xx > 0 && device.xx == device.yy && device.xy == 0 && device.yx == 0
      && abs(device.x0.remainder(dividingBy: 1)) < 1e-6 && abs(device.y0.remainder(dividingBy: 1)) < 1e-6
  }
}
