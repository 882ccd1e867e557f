extension Layer {
  /// A rule for repeating a layer. Copy i is rotated about the pivot by i × `rotate`, and then moved by i steps.
  public struct Copies: Hashable, Sendable, Keyable {
    /// How often the layer is drawn, from 1 to 1,000.
    public var count: Int
    /// The degrees clockwise from one copy to the next.
    public var rotate: Double { didSet { keyedProperties["rotate"] = nil } }
    /// The point that the copies are rotated about, in fractions of the parent's frame.
    public var pivot: Point { didSet { keyedProperties["pivot"] = nil } }
    /// The offset from one copy to the next, in points.
    public var move: Point { didSet { keyedProperties["move"] = nil } }
    /// A further move, in fractions of the layer's own frame, so that a row keeps its proportions at any size.
    public var stride: Point { didSet { keyedProperties["stride"] = nil } }
    /// Whether the copies share the value, filling one after another. Each copy's frame is then the track for its
    /// content and descendants.
    public var shares: Bool
    /// The name of a layer whose number of copies the value is divided by, instead of ``count``. A single copy then
    /// shows the same value as that layer's first copy.
    public var sharesAmong: String?
    var keyedProperties: KeyedProperties<Copies> = KeyedProperties()

    /// Creates the rule for `count` copies.
    public init(
      count: Int, rotate: Double = 0, pivot: Point = Point(x: 0.5, y: 0.5), move: Point = Point(x: 0, y: 0),
      stride: Point = Point(x: 0, y: 0), shares: Bool = false
    ) {
      self.count = count
      self.rotate = rotate
      self.pivot = pivot
      self.move = move
      self.stride = stride
      self.shares = shares
    }

    /// Returns the rule with its `rotate`, `pivot`, `move` or `stride` keyed. Setting the property
    /// later removes the stops.
    public func keyed<Value>(_ path: WritableKeyPath<Copies, Value>, _ stops: Stops<Value>) -> Copies {
      keyed(path, stops, among: Self.properties)
    }

    func matrix(ofCopy index: Int, size: Size, inParent parent: Rect, on grid: PixelGrid) -> AffineMatrix {
      let step: Point = move + Point(x: stride.x * size.width, y: stride.y * size.height)
      return AffineMatrix(
        degrees: rotate * Double(index), about: parent.point(at: pivot), move: grid.snap(step * Double(index)))
    }

    nonisolated(unsafe) static let properties: [Property<Copies>] = [
      Property("count", \.count, in: 1...Limits.copies, "How often the layer is drawn."),
      Property("rotate", \.rotate, "The degrees clockwise from one copy to the next."),
      Property("pivot", \.pivot, "What they turn about, as [x, y] in fractions of the parent's frame."),
      Property("move", \.move, "[x, y] in points, from one copy to the next."),
      Property("stride", \.stride, "A further move, as [x, y] in fractions of the layer's own frame."),
      Property("shares", \.shares, "The copies show the value in turn, and each one's frame is its own track."),
      Property(
        "sharesAmong", \.sharesAmong, codec: Codec.text().optional,
        "A layer whose number of copies the value is divided by, in place of their own."),
    ].keyable(["rotate", "pivot", "move", "stride"])
  }
}

extension Codec<Layer.Copies> {
  static var copies: Codec<Layer.Copies> {
    object(Layer.Copies(count: 1), required: ["count"], keyedProperties: \.keyedProperties, Layer.Copies.properties)
  }
}
