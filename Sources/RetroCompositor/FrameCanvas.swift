import RetroLayers

/// One frame's pixels, as one of the renderers paints them.
protocol FrameCanvas: AnyObject {
  /// All that has changed since it was last forgotten.
  var damage: PixelRect { get }

  /// Takes on a new drawing, and paints nothing yet.
  func show(_ drawing: Drawing) throws

  func forgetDamage()

  /// Paints what is stale, and returns the finished picture.
  func pixels() throws -> Surface
}
