import RetroLayers

/// One frame's pixels, as one of the renderers paints them.
protocol FrameCanvas: AnyObject {
  /// The dirty region: the bounds of all that has changed since `forgetDamage()` was last called.
  var damage: PixelRect { get }

  /// Sets the drawing to show and updates `damage`. Paints nothing yet.
  func show(_ drawing: Drawing) throws

  func forgetDamage()

  /// Repaints the pixels that are out of date, and returns the finished frame.
  func pixels() throws -> Surface
}
