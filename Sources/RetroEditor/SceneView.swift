import RetroExport

/// Renders the last valid scene for the page, and answers hit tests and queries about layer geometry.
struct SceneView {
  /// The most layers that a hit test tries, since it renders two frames for each.
  private static let layersToTry: Int = 48
  /// The time budget for one batch of frames. An edit may have to wait this long behind a batch.
  private static let timeForFrames: Duration = .milliseconds(6)
  /// The most pixels that a frame is enlarged to.
  private static let mostPixels: Double = 8e6

  let scene: Scene
  let compositor: Compositor

  /// Returns the metadata and the RGBA pixels of the requested frames at `times`, or of only the first few if the time
  /// budget runs out.
  func frames(of frameRequest: FrameRequest, at times: [Double]) throws -> (metadata: JSON, pixels: [UInt8]) {
    var scene = frameRequest.applied(to: scene)
    let layout: JSON = try Self.layout(of: scene)
    let detail: Double = try Self.detail(of: scene, magnifiedBy: frameRequest.magnification ?? 1)
    scene.scale *= detail
    let evaluator: SceneEvaluator = try compositor.evaluator(for: scene)
    let period: Double = scene.period ?? 0
    let playback = try frameRequest.playback(in: scene)
    let deadline = ContinuousClock.now + Self.timeForFrames
    var frames: [JSON] = []
    var pixels: [UInt8] = []
    for time in times where frames.isEmpty || ContinuousClock.now < deadline {
      let moment = try frameRequest.moment(in: scene, at: time)
      let bitmap = try compositor.bitmap(of: evaluator.composition(at: moment))
      let named: JSON.Members = try scene.values.keys.sorted().map {
        ($0, .number(try playback.value(of: playback.index(ofValueNamed: $0), at: time)))
      }
      let layers: [JSON] = try evaluator.placeOfEachLayer(at: moment).map { layer in
        let numbers: [Double] = [layer.matrix?.u, layer.matrix?.v, layer.matrix?.origin].flatMap {
          $0.map { [$0.x, $0.y] } ?? []
        }
        return .array(
          ([layer.frame.x, layer.frame.y, layer.frame.width, layer.frame.height] + numbers).map(JSON.number))
      }
      frames.append(
        layout.adding([
          "width": .integer(bitmap.width), "height": .integer(bitmap.height), "detail": .number(detail),
          "period": .number(period), "end": .number(playback.end), "isIndeterminate": .boolean(scene.isIndeterminate),
          "value": .number(moment.value), "named": .object(named), "layers": .array(layers),
        ]))
      pixels += bitmap.bytes
    }
    return (["frames": .array(frames)], pixels)
  }

  private static func layout(of scene: Scene) throws -> JSON {
    let bar: ResolvedBar = try ResolvedBar(scene)
    let rect: Rect = bar.inPicture(bar.bounds)
    return [
      "size": [.number(scene.size.width), .number(scene.size.height)],
      "bar": .array([rect.x, rect.y, rect.width, rect.height].map(JSON.number)),
      "pixelsInPoint": .number(scene.scale * Double(scene.zoom)), "isPixelArt": .boolean(try scene.hasHardPixels),
      "isVertical": .boolean(scene.direction == .up || scene.direction == .down),
    ]
  }

  /// The factor on the scene's scale that makes an enlarged picture sharp. It is a whole number, because a pixel font
  /// would otherwise change its size with the zoom.
  private static func detail(of scene: Scene, magnifiedBy magnification: Double) throws -> Double {
    guard try !scene.hasHardPixels else { return 1 }
    let (width, height) = try scene.pixelSize()
    let most: Double = min((mostPixels / Double(width * height)).squareRoot(), 16_000 / Double(max(width, height)))
    return max(min(magnification.rounded(.up), most.rounded(.down)), 1)
  }

  /// Returns the numbers of the layers that draw at a point, covered or not, from the top down. Where none draws, it
  /// returns those whose frame contains the point.
  func layers(at point: Point, in frameRequest: FrameRequest) throws -> [Int] {
    let scene = frameRequest.applied(to: scene)
    let moment = try frameRequest.moment(in: scene, at: frameRequest.time)
    let (width, height) = try scene.pixelSize()
    let x = point.x * scene.scale * Double(scene.zoom)
    let y = point.y * scene.scale * Double(scene.zoom)
    guard (0..<Double(width)).contains(x), (0..<Double(height)).contains(y) else { return [] }
    func pixel(of scene: Scene) throws -> [UInt8] {
      Array(try compositor.bitmap(of: scene, at: moment).bytes[(4 * (Int(y) * width + Int(x)))...].prefix(4))
    }
    let layers = try scene.resolvedLayers(at: moment)
    let shown = layers.indices.reversed().filter { layers[$0].isShown && !layers[$0].isMask }
    let places: [(frame: Rect, matrix: AffineMatrix?)] = try compositor.evaluator(for: scene).placeOfEachLayer(
      at: moment)
    let framing = shown.filter { number in
      let frame = places[number].frame
      let point = places[number].matrix?.inverse.apply(to: point) ?? point
      return point.x >= frame.x && point.x < frame.maxX && point.y >= frame.y && point.y < frame.maxY
    }
    // A layer can draw outside its frame, so other layers are tried too, up to the limit.
    let tried = (framing + shown.filter { !framing.contains($0) }).prefix(Self.layersToTry).sorted(by: >)
    let drawing: [Int] = try tried.filter { number in
      try pixel(of: scene.isolating(number, isShown: true)) != pixel(of: scene.isolating(number, isShown: false))
    }
    return drawing.isEmpty ? framing : drawing
  }

  /// Returns the origin and the unit vectors, in picture coordinates, of the space that a layer's `frame` is given in.
  func axes(ofLayer number: Int, in frameRequest: FrameRequest) throws -> JSON {
    let scene = frameRequest.applied(to: scene)
    let moment = try frameRequest.moment(in: scene, at: frameRequest.time)
    let matrix: AffineMatrix = try compositor.evaluator(for: scene).coordinateSpace(ofLayer: number, at: moment)
    func json(_ point: Point) -> JSON { [.number(point.x), .number(point.y)] }
    return ["origin": json(matrix.origin), "along": json(matrix.u), "across": json(matrix.v)]
  }
}

extension Scene {
  /// Whether the scene's own pixels are part of its look, so that it is enlarged without more detail.
  fileprivate var hasHardPixels: Bool {
    get throws { try raster().isPixelArt || !isAntialiased }
  }

  /// Hides every layer but one, its ancestors and their masks. Layers are numbered as ``resolvedLayers(value:time:)``
  /// lists them.
  fileprivate func isolating(_ number: Int, isShown: Bool) -> Scene {
    var next: Int = 0
    func visit(_ original: Layer, isInMask: Bool) -> Layer {
      var layer: Layer = original
      let own: Int = next
      next += 1
      layer.mask = layer.mask.map { visit($0, isInMask: true) }
      layer.sublayers = layer.sublayers.map { visit($0, isInMask: isInMask) }
      let isKept: Bool = own == number ? isShown : isInMask || (own..<next).contains(number)
      if !isKept { layer.visibility = .never }
      return layer
    }
    var scene: Scene = self
    scene.layers = layers.map { visit($0, isInMask: false) }
    return scene
  }
}
