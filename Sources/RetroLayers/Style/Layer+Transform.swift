extension Layer {
  /// A scale and a rotation about a pivot, followed by a move. It applies to a layer with its mask and its sublayers.
  ///
  /// The transform is applied after layout, so pins see the untransformed frame.
  public struct Transform: Hashable, Sendable, Keyable {
    /// The factors along and across the bar. With 0 nothing is drawn.
    public var scale: Point { didSet { keyedProperties["scale"] = nil } }
    /// Degrees clockwise.
    public var rotate: Double { didSet { keyedProperties["rotate"] = nil } }
    /// The point that scaling and turning leave in place, in fractions of the layer's frame.
    public var pivot: Point { didSet { keyedProperties["pivot"] = nil } }
    /// How far the layer then moves, in points.
    public var move: Point { didSet { keyedProperties["move"] = nil } }
    var keyedProperties: KeyedProperties<Transform> = KeyedProperties()
    /// Whether the move is rounded to whole pixels even if the scene does not snap, as a rig's player rounds it.
    var snapsMove: Bool = false

    /// Creates a transform, which by default changes nothing.
    public init(
      scale: Point = Point(x: 1, y: 1), rotate: Double = 0, pivot: Point = Point(x: 0.5, y: 0.5),
      move: Point = Point(x: 0, y: 0)
    ) {
      self.scale = scale
      self.rotate = rotate
      self.pivot = pivot
      self.move = move
    }

    /// Returns the transform with one of its properties keyed. Setting the property later removes the stops.
    public func keyed<Value>(_ path: WritableKeyPath<Transform, Value>, _ stops: Stops<Value>) -> Transform {
      keyed(path, stops, among: Self.properties)
    }

    /// The transform's matrix in bar space, for the frame and the moment of `context`.
    func matrix(in context: LayerContext) -> AffineMatrix {
      let grid: PixelGrid = snapsMove ? PixelGrid(scale: context.scale, snaps: true) : context.grid
      return AffineMatrix(
        scale: keyedProperties.value(of: "scale", in: context, else: scale),
        degrees: keyedProperties.value(of: "rotate", in: context, else: rotate),
        about: context.frame.point(at: keyedProperties.value(of: "pivot", in: context, else: pivot)),
        move: grid.snap(keyedProperties.value(of: "move", in: context, else: move)))
    }

    nonisolated(unsafe) static let properties: [Property<Transform>] = [
      Property("scale", \.scale, codec: .factors, "One factor, or [x, y]. With 0 nothing is drawn."),
      Property("rotate", \.rotate, "Degrees clockwise."),
      Property("pivot", \.pivot, "What stays in place, as [x, y] in fractions of the layer's frame."),
      Property("move", \.move, "How far the layer then moves: [x, y] in points."),
    ]
  }
}

extension Rect {
  func point(at fractions: Point) -> Point { Point(x: x + width * fractions.x, y: y + height * fractions.y) }
}

extension Codec<Point> {
  fileprivate static var factors: Codec<Point> {
    let both: Codec<Point> = Codec<Double>.number(in: Limits.offsets).converted({ Point(x: $0, y: $0) }, back: \.x)
    return point.or(both, when: { !$0.isArray }, fits: { $0.x == $0.y })
  }
}

extension Codec<Layer.Transform> {
  static var transform: Codec<Layer.Transform> {
    let number: Codec<Double> = Codec<Double>.number(in: Limits.offsets)
    let point: Codec<Point> = Codec<Point>.point
    return object(Layer.Transform(), keyedProperties: \.keyedProperties, Layer.Transform.properties).mixing {
      from, to, fraction, colors in
      func mixed<Part>(_ path: KeyPath<Layer.Transform, Part>, as codec: Codec<Part>) -> Part {
        codec.mix?(from[keyPath: path], to[keyPath: path], fraction, colors) ?? from[keyPath: path]
      }
      return Layer.Transform(
        scale: mixed(\.scale, as: point), rotate: mixed(\.rotate, as: number), pivot: mixed(\.pivot, as: point),
        move: mixed(\.move, as: point))
    }
  }
}
