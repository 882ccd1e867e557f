extension Scene {
  /// Creates a scene of this size in points, with square corners, no border and no layers.
  public init(width: Double, height: Double) {
    self.init(size: Size(width: width, height: height))
  }

  /// Returns the scene with the given properties set. `color` is the ``progressColor``, `values` are merged
  /// into the scene's ``values``, and a corner radius of infinity makes capsule ends. Use ``setting(_:to:)``
  /// for other properties.
  public func with(
    width: Double? = nil, height: Double? = nil, scale: Double? = nil, zoom: Int? = nil, color: Color? = nil,
    trackColor: Color? = nil, background: Color? = nil, cornerRadius: Double? = nil, borderWidth: Double? = nil,
    borderColors: [Color]? = nil, trackInset: Double? = nil, margin: Insets? = nil, skew: Double? = nil,
    direction: Direction? = nil, minimumFill: Double? = nil, hasExactFill: Bool? = nil, snapsToPixels: Bool? = nil,
    range: ClosedRange<Double>? = nil, values: [String: NamedValue] = [:]
  ) -> Scene {
    var scene: Scene = self
    if let width { scene.size.width = width }
    if let height { scene.size.height = height }
    if let scale { scene.scale = scale }
    if let zoom { scene.zoom = zoom }
    if let color { scene.progressColor = color }
    if let trackColor { scene.trackColor = trackColor }
    if let background { scene.backgroundColor = background }
    if let cornerRadius { scene.cornerRadius = cornerRadius == .infinity ? nil : cornerRadius }
    if let borderWidth { scene.borderWidth = borderWidth }
    if let borderColors { scene.borderColors = borderColors }
    if let trackInset { scene.trackInset = trackInset }
    if let margin { scene.margin = margin }
    if let skew { scene.skew = skew }
    if let direction { scene.direction = direction }
    if let minimumFill { scene.minimumFill = minimumFill }
    if let hasExactFill { scene.hasExactFill = hasExactFill }
    if let snapsToPixels { scene.snapsToPixels = snapsToPixels }
    if let range { scene.range = range }
    if !values.isEmpty { scene.mergingValues = values }
    return scene
  }

  /// Returns the scene with any one of its properties set.
  public func setting<Value>(_ path: WritableKeyPath<Scene, Value>, to value: Value) -> Scene {
    var scene: Scene = self
    scene[keyPath: path] = value
    return scene
  }

  /// Returns the scene with these layers over those that it has, the first at the bottom.
  public func layers(@LayerBuilder _ layers: () throws -> [Layer]) rethrows -> Scene {
    setting(\.layers, to: try self.layers + layers())
  }
}
