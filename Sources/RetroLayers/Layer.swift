/// A node of the layer tree: its content, its sublayers, and the properties that lay out, fade and mask them together.
///
/// ```swift
/// Layer(ProgressBackgroundLayer(), mask: Layer(ProgressMaskLayer())) {
///   ShimmerLayer()
///   GlareLayer()
/// }
/// ```
public struct Layer: ModifiableLayer {
  /// The modes of the bar in which a layer is shown.
  public enum Visibility: String, CaseIterable, Sendable {
    /// Both modes.
    case always
    /// Only while the bar shows a value.
    case determinate
    /// Only while the bar is indeterminate.
    case indeterminate
    /// Neither. The layer is still laid out, so others can be pinned to it.
    case never

    func includes(indeterminate: @autoclosure () -> Bool) -> Bool {
      self == .always || self == (indeterminate() ? .indeterminate : .determinate)
    }
  }

  /// A value that a layer shows in place of its parent's.
  public struct Value: Hashable, Sendable, ExpressibleByFloatLiteral, ExpressibleByIntegerLiteral {
    var number: Double = 0
    var name: String?

    /// A number from 0 to 1.
    public static func fixed(_ number: Double) -> Value { Value(floatLiteral: number) }

    /// One of the scene's ``Scene/values``.
    public static func named(_ name: String) -> Value {
      var value: Value = 0
      value.name = name.normalized
      return value
    }

    public init(floatLiteral number: Double) { self.number = number }

    public init(integerLiteral number: Int) { self.number = Double(number) }
  }

  /// A shadow or a glow.
  public struct Shadow: Hashable, Sendable, Keyable {
    /// The shadow's colour.
    public var color: LayerColor { didSet { keyedProperties["color"] = nil } }
    /// The Gaussian's σ, in points.
    public var blur: Double { didSet { keyedProperties["blur"] = nil } }
    /// How far the shadow is moved on screen, whatever the bar's direction.
    public var offset: Point { didSet { keyedProperties["offset"] = nil } }
    var keyedProperties: KeyedProperties<Shadow> = KeyedProperties()

    /// Creates a shadow.
    public init(
      color: LayerColor = .fixed(Color.black.withOpacity(0.5)), blur: Double = 2, offset: Point = Point(x: 0, y: 0)
    ) {
      self.color = color
      self.blur = blur
      self.offset = offset
    }
  }

  /// What the layer itself draws. Assigning content of the same type keeps the content's keyed properties; assigning
  /// another type removes them.
  public var content: any ProgressAnimatable {
    didSet { if !keyedContent.isEmpty, type(of: content) != type(of: oldValue) { keyedContent = KeyedProperties() } }
  }
  /// The layers over the content, the first at the bottom.
  public var sublayers: [Layer]
  /// The name by which pins and messages refer to the layer.
  public var name: String?
  /// The frame that the layer is laid out in. The layer fills it, except where its pins say otherwise.
  public var within: Pin.Target = .parent
  /// How far the layer stays inside the ``within`` frame.
  public var inset: Insets = Insets() { didSet { keyedProperties["inset"] = nil } }
  /// The layer's rectangle, measured from the top left of the ``within`` frame. It is an alternative to
  /// ``inset``. Pins apply after it.
  public var frame: Rect? { didSet { keyedProperties["frame"] = nil } }
  /// The layout constraints on the layer's edges, centre and size.
  public var pins: [Pin]
  /// The opacity of the content and the sublayers as a whole.
  public var opacity: Double = 1 { didSet { keyedProperties["opacity"] = nil } }
  /// If the radius is above 0, the content and the sublayers are clipped to the rounded frame. Infinity
  /// makes a capsule.
  public var cornerRadius: Double = 0 { didSet { keyedProperties["cornerRadius"] = nil } }
  /// The modes of the bar in which the layer is shown.
  public var visibility: Visibility = .always
  /// The value that the layer, its mask and its sublayers show, or nil to inherit the parent's. A layer with its own
  /// value is never indeterminate.
  public var value: Value? { didSet { keyedProperties["value"] = nil } }
  /// Where the fill begins, in place of 0: a number, `bar` for the main value, or a named value.
  ///
  /// The fill then lies between this and the layer's value, whichever is greater.
  public var from: Value? { didSet { keyedProperties["from"] = nil } }
  /// A shadow drawn under the layer. It is cast by the layer's alpha after masking.
  public var shadow: Shadow? { didSet { keyedProperties["shadow"] = nil } }
  /// Whether the layer is clipped to the bar's outline. Only a top-level layer can turn this off.
  public var isClipped: Bool = true
  var keyedProperties: KeyedProperties<Layer> = KeyedProperties()
  var keyedContent: KeyedProperties<any ProgressAnimatable> = KeyedProperties()
  /// Holds at most one layer: a struct cannot contain itself directly.
  private var masks: [Layer] = []
  /// These arrays also hold at most one element. Storing it out of line keeps `Layer` small, and most layers have none.
  private var transforms: [Transform] = []
  private var copyRules: [Copies] = []

  /// How the layer is scaled, turned and moved once it is laid out.
  public var transform: Transform? {
    get { transforms.first }
    set {
      transforms = newValue.map { [$0] } ?? []
      keyedProperties["transform"] = nil
    }
  }

  /// How the layer is repeated.
  public var copies: Copies? {
    get { copyRules.first }
    set { copyRules = newValue.map { [$0] } ?? [] }
  }

  /// A layer whose alpha masks this one. The mask is laid out like a sublayer.
  public var mask: Layer? {
    get { masks.first }
    set { masks = newValue.map { [$0] } ?? [] }
  }

  /// The mask, and then the sublayers.
  var children: [Layer] { masks + sublayers }

  /// Creates a layer.
  public init(
    _ content: any ProgressAnimatable = GroupLayer(), name: String? = nil, pins: [Pin] = [], mask: Layer? = nil,
    @LayerBuilder sublayers: () -> [Layer] = { [] }
  ) {
    self.content = content
    self.name = name
    self.pins = pins
    self.sublayers = sublayers()
    self.mask = mask
  }

  /// Lays out this layer and its sublayers in the context's frame, and draws them.
  public func drawing(in context: LayerContext) throws -> Drawing {
    let evaluated: EvaluatedTree = EvaluatedTree(try LayerTree([self]), in: context, placement: BarPlacement())
    try evaluated.move(to: context)
    return try evaluated.layer(0, as: .picture)
  }

  /// Applies `change` to this layer and all its descendants, masks included.
  package mutating func updateAll(_ change: (inout Layer) throws -> Void) rethrows {
    for index in masks.indices { try masks[index].updateAll(change) }
    for index in sublayers.indices { try sublayers[index].updateAll(change) }
    try change(&self)
  }

  /// The content's name in scene documents, or else its Swift type.
  package var kind: String { (type(of: content) as? any LayerKind.Type)?.kind ?? "\(type(of: content))" }
}
