import RetroProgressBar

/// Draws some slices of a scene at any length, once for each of its tones. Use it from one thread.
final class PlanePainter {
  private let scenes: [Scene]
  private let slices: [Slice]
  private let compositors: [Compositor]
  private var evaluatorsByLength: [Int: [SceneEvaluator]] = [:]

  init(_ slices: [Slice], of scenes: [Scene], renderer: Renderer) {
    self.scenes = scenes
    self.slices = slices
    compositors = scenes.map { _ in Compositor(renderer: renderer) }
  }

  func evaluators(forLength length: Int) throws -> [SceneEvaluator] {
    if let evaluators = evaluatorsByLength[length] { return evaluators }
    let evaluators: [SceneEvaluator] = try scenes.map {
      try SceneEvaluator($0.resized(toLength: length)).showing(slices)
    }
    evaluatorsByLength[length] = evaluators
    return evaluators
  }

  /// Paints a drawing for each tone into `area`, which may reach past the picture.
  func pictures(in area: PixelRect, length: Int, of draw: (SceneEvaluator) throws -> Drawing) throws -> [Picture] {
    try zip(evaluators(forLength: length), compositors).map { evaluator, compositor in
      var raster: Composition.Raster = evaluator.raster
      raster.bounds = PixelRect(x: 0, y: 0, width: area.width, height: area.height)
      let offset: Point = Point(x: -Double(area.x) / raster.scale, y: -Double(area.y) / raster.scale)
      return try compositor.picture(of: Composition(draw(evaluator).moved(by: offset), raster: raster))
    }
  }
}

extension Compositor {
  func picture(of composition: Composition) throws -> Picture {
    let bounds = composition.finishedBounds
    var picture = Picture(width: bounds.width, height: bounds.height)
    try picture.pixels.withUnsafeMutableBytes {
      try render(composition, into: PixelBuffer($0, stride: 4 * bounds.width, format: .bgraPremultiplied))
    }
    return picture
  }
}
