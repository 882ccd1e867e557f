/// One key of a scene document and the stored property that it sets.
///
/// The same description is used to read, write and animate the key, and to list it in the schema and the preview.
public struct Property<Owner> {
  let key: String
  let summary: String
  let path: AnyKeyPath
  let read: (Field, inout Owner) throws -> Void
  let write: (Owner) -> JSON
  let schema: () -> JSON
  /// Creates a keyed property from either a document's `Field` or a `Stops` value.
  let keyedProperty: (Any) throws -> KeyedProperty<Owner>
  /// Throws if Swift code has set the property to a value that a document would not be allowed to contain.
  private(set) var check: (Owner) throws -> Void
  private(set) var isKeyable: Bool = true

  /// The codec is built on first use, because most documents use few of the keys.
  init<Value>(
    _ key: String, _ path: WritableKeyPath<Owner, Value>, codec makeCodec: @autoclosure @escaping () -> Codec<Value>,
    _ summary: String
  ) {
    let lazyCodec: LazyValue<Codec<Value>> = LazyValue(makeCodec)
    self.key = key
    self.summary = summary
    self.path = path
    check = { owner in try reportingErrors(in: key) { try lazyCodec.value.check(owner[keyPath: path]) } }
    read = { field, owner in owner[keyPath: path] = try lazyCodec.value.read(field) }
    write = { lazyCodec.value.write($0[keyPath: path]) }
    schema = { lazyCodec.value.schema() }
    keyedProperty = { source in
      let codec: Codec<Value> = lazyCodec.value
      if let field = source as? Field {
        let stops = try codec.stops(from: field)
        return try field.locating { try KeyedProperty(key, path, stops, codec: codec) }
      }
      guard let stops = source as? Stops<Value> else {
        throw RetroBarError("the stops of \(key.quoted) have another type")
      }
      return try reportingErrors(in: key) { try KeyedProperty(key, path, stops, codec: codec) }
    }
  }

  /// A copy that cannot be keyed, for a property that sets a period or the tree's structure.
  var fixed: Property {
    var property = self
    property.isKeyable = false
    return property
  }

  /// Returns a copy with another check, by default none, for a property that Swift code may set beyond
  /// a document's range.
  func checked(by check: @escaping (Owner) throws -> Void = { _ in }) -> Property {
    var property: Property = self
    property.check = check
    return property
  }

  /// A number within a range.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Double>, in range: ClosedRange<Double> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: .number(in: range), summary)
  }

  /// A whole number within a range.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Int>, in range: ClosedRange<Int> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: .integer(in: range), summary)
  }

  /// A list of numbers within a range.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, [Double]>, in range: ClosedRange<Double> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: Codec.number(in: range).numbers, summary)
  }

  /// True or false.
  public init(_ key: String, _ path: WritableKeyPath<Owner, Bool>, _ summary: String) {
    self.init(key, path, codec: .boolean, summary)
  }

  /// Text.
  public init(_ key: String, _ path: WritableKeyPath<Owner, String>, _ summary: String) {
    self.init(key, path, codec: .text(), summary)
  }

  /// A colour, which may refer to the bar's.
  public init(_ key: String, _ path: WritableKeyPath<Owner, LayerColor>, _ summary: String) {
    self.init(key, path, codec: Codec.layerColor.described(by: .reference(to: "color")), summary)
  }

  /// A list of one or more colours.
  public init(_ key: String, _ path: WritableKeyPath<Owner, [LayerColor]>, _ summary: String) {
    self.init(
      key, path, codec: Codec.layerColor.described(by: .reference(to: "color")).list(count: 1...Limits.stops), summary)
  }

  /// One of an enumeration's names, in any letter case.
  public init<Choice: RawRepresentable<String> & CaseIterable>(
    _ key: String, _ path: WritableKeyPath<Owner, Choice>, _ summary: String
  ) {
    self.init(key, path, codec: .choice, summary)
  }

  /// One of a few values, each of which has a name.
  public init<Value: Equatable>(
    _ key: String, _ path: WritableKeyPath<Owner, Value>, names: KeyValuePairs<String, Value>, _ summary: String
  ) {
    self.init(key, path, codec: .named(names), summary)
  }

  /// A number within a range, or null.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Double?>, in range: ClosedRange<Double> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: Codec.number(in: range).optional, summary)
  }

  /// A whole number within a range, or null.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Int?>, in range: ClosedRange<Int> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: Codec.integer(in: range).optional, summary)
  }

  /// A point, written as `[x, y]`.
  public init(_ key: String, _ path: WritableKeyPath<Owner, Point>, _ summary: String) {
    self.init(key, path, codec: .point, summary)
  }

  /// A rectangle, written as `[x, y, width, height]`, or null.
  public init(_ key: String, _ path: WritableKeyPath<Owner, Rect?>, _ summary: String) {
    self.init(key, path, codec: Codec.rect(at: Limits.offsets, sized: Limits.lengths).optional, summary)
  }

  /// Insets within a range, written as one number or as `[top, right, bottom, left]`, or null.
  public init(
    _ key: String, _ path: WritableKeyPath<Owner, Insets?>, in range: ClosedRange<Double> = -1_000_000...1_000_000,
    _ summary: String
  ) {
    self.init(key, path, codec: Codec.insets(in: range).optional, summary)
  }

  /// SVG path data, or null.
  public init(_ key: String, _ path: WritableKeyPath<Owner, PathData?>, _ summary: String) {
    self.init(
      key, path, codec: Codec.text("SVG path data in quotes").converted(PathData.init, back: \.text).optional, summary)
  }

  /// A picture, relative to the document.
  public init(_ key: String, _ path: WritableKeyPath<Owner, ImageSource?>, _ summary: String) {
    self.init(
      key, path,
      codec: Codec.file(in: \.images, open: ImageSource.init, path: \.path).optional
        .described(by: ["type": "string", "format": "picture-file"]),
      summary)
  }

  /// A font file, relative to the document, or null.
  public init(_ key: String, _ path: WritableKeyPath<Owner, Font.File?>, _ summary: String) {
    self.init(
      key, path,
      codec: Codec.file(in: \.fonts, open: Font.File.init, path: \.path)
        .described(by: ["type": "string", "format": "font-file"]).optional,
      summary)
  }
}
