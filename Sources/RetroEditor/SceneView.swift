import RetroExport

/// Renders the last valid scene for the page, and answers hit tests and queries about layer geometry.
struct SceneView {
  /// The most layers that a hit test tries, since it renders a frame for each.
  private static let layersToTry: Int = 48
  /// The time budget for one batch of frames. An edit may have to wait this long behind a batch.
  private static let timeForFrames: Duration = .milliseconds(6)

  let scene: Scene
  let compositor: Compositor

  /// Returns the metadata and the RGBA pixels of the requested frames at `times`, or of only the first few if the time
  /// budget runs out.
  func frames(of frameRequest: FrameRequest, at times: [Double]) throws -> (metadata: JSON, pixels: [UInt8]) {
    let scene = frameRequest.applied(to: scene)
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
      frames.append([
        "width": .integer(bitmap.width), "height": .integer(bitmap.height),
        "pixelsInPoint": .number(scene.scale * Double(scene.zoom)), "period": .number(period),
        "end": .number(playback.end), "isIndeterminate": .boolean(scene.isIndeterminate),
        "value": .number(moment.value),
        "named": .object(named), "layers": .array(layers),
      ])
      pixels += bitmap.bytes
    }
    return (["frames": .array(frames)], pixels)
  }

  /// Returns the numbers of the layers at a point: first those that affect its pixel, and then those whose frame merely
  /// contains it. Each group is ordered from the top down.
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
    let whole = try pixel(of: scene)
    let colouring = try tried.filter { try pixel(of: scene.changingLayer($0) { $0.visibility = .never }) != whole }
    return colouring + framing.filter { !colouring.contains($0) }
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
  /// Layers are numbered as ``resolvedLayers(value:time:)`` lists them.
  fileprivate func changingLayer(_ number: Int, _ change: (inout Layer) -> Void) -> Scene {
    var next = 0
    func visit(_ original: Layer) -> Layer {
      var layer = original
      if next == number { change(&layer) }
      next += 1
      layer.mask = layer.mask.map(visit)
      layer.sublayers = layer.sublayers.map(visit)
      return layer
    }
    var scene = self
    scene.layers = layers.map(visit)
    return scene
  }
}
