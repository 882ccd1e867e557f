/// A layout constraint that ties one of a layer's edges, its centre or its size to another frame.
///
/// It reads: `anchor` `relation` `target`.`targetAnchor` × `multiplier` + `constant` + `travel` × value.
public struct Pin: Hashable, Sendable {
  /// A measure of a frame.
  public enum Anchor: String, CaseIterable, Sendable {
    /// A position along the bar.
    case left, centerX, right
    /// The length along the bar.
    case width
    /// A position across the bar.
    case top, centerY, bottom
    /// The length across the bar.
    case height

    /// 0 along the bar and 1 across it.
    var axis: Int {
      switch self {
      case .left, .centerX, .right, .width: 0
      case .top, .centerY, .bottom, .height: 1
      }
    }

    var measure: Extent.Measure {
      switch self {
      case .left, .top: .start
      case .centerX, .centerY: .middle
      case .right, .bottom: .end
      case .width, .height: .length
      }
    }
  }

  /// How the anchor compares with what it is pinned to.
  public enum Relation: String, CaseIterable, Sendable {
    /// The two are equal.
    case equal = "="
    /// The anchor is no smaller.
    case atLeast = ">="
    /// The anchor is no larger.
    case atMost = "<="
  }

  /// A frame that a layer can be pinned to.
  public struct Target: Hashable, Sendable {
    let name: String

    /// The layer's parent; for a top-level layer, the bar.
    public static let parent: Target = Target(name: "parent")
    /// The whole bar.
    public static let bar: Target = Target(name: "bar")
    /// The area that the fill covers at value 1.
    public static let track: Target = Target(name: "track")
    /// The area that the fill covers now.
    public static let fill: Target = Target(name: "fill")
    /// The whole picture, including the scene's margin. If a layer is named "picture", this refers to that layer.
    public static let picture: Target = Target(name: "picture")

    /// Any named layer of the scene, sibling or not.
    public static func layer(named name: String) -> Target { Target(name: name) }
  }

  /// The priority of a pin that must hold.
  public static let requiredPriority: Double = 1000

  /// The edge, centre or size that is pinned.
  public var anchor: Anchor
  /// How the anchor compares with the target's measure.
  public var relation: Relation
  /// The frame that the anchor is pinned to. With nil, a size is the constant alone, and a position refers to
  /// ``Layer/within``.
  public var target: Target?
  /// The target's measure, or nil for the same as ``anchor``.
  public var targetAnchor: Anchor?
  /// The factor on the target's measure. Positions are measured from the bar's top left corner.
  public var multiplier: Double
  /// The name of a layer whose number of copies the target's measure is also multiplied by.
  public var timesCopiesOf: String?
  /// The name of a layer whose number of copies the target's measure is divided by.
  public var perCopyOf: String?
  /// An offset in points.
  public var constant: Double { didSet { keyedProperties["constant"] = nil } }
  /// A further offset in points, which is multiplied by the value.
  public var travel: Double
  /// From 1 to ``requiredPriority``. When pins conflict, the lower priority gives way, or the later pin
  /// if they are equal.
  public var priority: Double
  var keyedProperties: KeyedProperties<Pin> = KeyedProperties()

  /// Creates a pin, by default a required equality.
  public init(
    _ anchor: Anchor, _ relation: Relation = .equal, to target: Target? = nil, _ targetAnchor: Anchor? = nil,
    multiplier: Double = 1, constant: Double = 0, travel: Double = 0, priority: Double = Pin.requiredPriority
  ) {
    self.anchor = anchor
    self.relation = relation
    self.target = target
    self.targetAnchor = targetAnchor
    self.multiplier = multiplier
    self.constant = constant
    self.travel = travel
    self.priority = priority
  }

  /// Whether the pin is a plain size, which refers to no other frame.
  var isAbsolute: Bool {
    target == nil && targetAnchor == nil && multiplier == 1 && timesCopiesOf == nil && perCopyOf == nil
      && anchor.measure == .length
  }
}
