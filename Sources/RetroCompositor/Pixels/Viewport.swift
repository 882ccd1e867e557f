import RetroLayers

/// The part of a frame that a tree of nodes paints, and at what resolution. It never changes for one tree.
final class Viewport {
  let scale: Double
  let clip: PixelRect
  let isAntialiased: Bool
  let workspace: Workspace
  /// The frame's own pixels, if a blur paints on coarser ones. Lettering and slices snap to them.
  let frame: (scale: Double, isAntialiased: Bool)
  /// The next leaf may share its stops, as a thousand segments of an arc do.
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

  /// A length in pixels, on a grid, so that an edge which stands still is not moved by rounding error.
  func pixels(_ points: Double) -> Double { (points * scale * 1024).nearest / 1024 }
}
