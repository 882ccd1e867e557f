import RetroLayers

/// The part of a frame that a tree of nodes paints, and the resolution. A tree keeps one viewport for its lifetime.
///
/// `scale` is the number of pixels in a point, and `clip` is in pixels at that scale.
final class Viewport {
  let scale: Double
  let clip: PixelRect
  let isAntialiased: Bool
  let workspace: Workspace
  /// The frame's own pixel grid, which differs from `scale` inside a coarse blur. Text and image slices snap to it.
  let frame: (scale: Double, isAntialiased: Bool)
  /// The last gradient shader made for a new leaf. The next leaf may reuse its stops, as an arc's many segments do.
  var lastShader: GradientShader?

  init(scale: Double, clip: PixelRect, isAntialiased: Bool, workspace: Workspace, within outer: Viewport? = nil) {
    frame = outer?.frame ?? (scale, isAntialiased)
    self.scale = scale
    self.clip = clip
    self.isAntialiased = isAntialiased
    self.workspace = workspace
  }

  convenience init(_ raster: Composition.Raster, clip: PixelRect? = nil, workspace: Workspace) {
    self.init(
      scale: raster.scale, clip: clip ?? raster.bounds, isAntialiased: raster.isAntialiased, workspace: workspace)
  }

  /// Converts points to pixels, quantised to 1/1024 so that rounding error does not move a stationary edge.
  func pixels(_ points: Double) -> Double { (points * scale * 1024).nearest / 1024 }
}
