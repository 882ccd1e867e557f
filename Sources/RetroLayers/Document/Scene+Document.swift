import RetroImages
import RetroPlatform

extension Scene: Keyable {
  /// The newest document format that this release reads, and the one that it writes.
  static let documentVersion: Int = 1

  /// Reads a scene document from a file. Paths in it are relative to the file.
  public init(contentsOfFile path: String, registry: LayerRegistry = .standard) throws {
    try self.init(file: FilePath(path), registry: registry)
  }

  /// `readers` is the chain of documents whose `theme` keys led to this file, the outermost first.
  init(file: FilePath, registry: LayerRegistry, readers: [FilePath] = []) throws {
    let bytes = try file.read(limit: Limits.documentBytes, allowingPipe: readers.isEmpty)
    self = try reportingErrors(in: file.string.escaped) {
      try Scene(document: bytes, folder: file.folder, registry: registry, files: readers + [file])
    }
    documentPath = file.absolute
  }

  /// Reads a scene document from text. Paths in it are relative to `folder`.
  public init(json: String, folder: String = ".", registry: LayerRegistry = .standard) throws {
    try self.init(document: Array(json.utf8), folder: FilePath(folder), registry: registry)
  }

  /// Returns the scene as a full document, which needs no theme and renders the same bytes.
  ///
  /// Images are named by absolute paths, so the document can be saved anywhere.
  public func json() throws -> String {
    try checkGeometry()
    for node in try tree.get().nodes where !(node.layer.content is any LayerKind) {
      throw RetroBarError("the layer \(node.layer.kind) cannot be written to a document; make it a LayerKind")
    }
    // Rarely used keys are written only if they differ from their defaults.
    let rare = ["exactFill", "margin", "skew", "range", "values", "zoom", "palette", "dither"]
    let members = Self.properties.members(
      of: self, keyed: { keyedProperties[$0]?.json }, differingFrom: Scene(),
      keeping: Self.properties.map(\.key).filter { !rare.contains($0) })
    return JSON.object([("version", .integer(Self.documentVersion))] + members).text
  }

  /// Returns the scene with a document's keys and `overrides` applied, and the names of the `values`
  /// that the document sets.
  package func updated(with json: String, registry: LayerRegistry) throws -> (scene: Scene, valueNames: [String]) {
    let document = Field.Document(registry: registry, folder: documentPath?.folder ?? FilePath("."))
    return try Self.decode(Array(json.utf8), in: document) { root in
      var scene = self
      var members = try root.members()
      if let theme = members.take("theme") {
        throw theme.error("an update cannot change the theme; create another bar")
      }
      if let version = members.take("version") { try Self.checkVersion(version) }
      let extras = members[key: "extraLayers"]
      // Remove the previous update's extra layers, which would otherwise accumulate.
      if extras != nil, let added = layersFromUpdate { scene.layers.removeSubrange(added) }
      if members[key: "layers"] != nil { scene.layersFromUpdate = nil }
      try scene.apply(members, in: root.document)
      if let extras {
        scene.layersFromUpdate = try scene.layers.indices.suffix(
          extras.items(limit: Limits.layers, expected: "a list") { $0 }.count)
      }
      return (scene, try members[key: "values"]?.members().map(\.key.normalized) ?? [])
    }
  }

  nonisolated(unsafe) static let properties: [Property<Scene>] = [
    Property("size", \.size, codec: .size, "The picture's [width, height] in points."),
    Property("scale", \.scale, in: 0.001...10_000, "The pixels in a point."),
    Property("color", \.progressColor, codec: .color, "The colour of the fill. Layers refer to it as progress."),
    Property("trackColor", \.trackColor, codec: .color, "The colour of the track. Layers refer to it as track."),
    Property("background", \.backgroundColor, codec: .color, "The colour behind the bar."),
    Property(
      "cornerRadius", \.cornerRadius, codec: Codec.number(in: -1e9...1e9).optional,
      "The outline's radius in points, or null for capsule ends."
    ).checked { try $0.cornerRadius?.checked(in: -Double.infinity...Double.infinity, as: "the corner radius") },
    Property("borderWidth", \.borderWidth, in: Limits.lengths, "The width of a border centred on the outline."),
    Property(
      "borderColors", \.borderColors, codec: Codec.color.list(count: 0...Limits.stops),
      "The border's colours, from top to bottom."),
    Property("trackInset", \.trackInset, in: Limits.lengths, "The space between the border and the fill."),
    Property("direction", \.direction, "The way in which the bar fills."),
    Property(
      "indeterminate", \.indeterminacy,
      codec: Codec.boolean.converted(Optional.some, back: { $0 ?? true }).or(
        .named(["untilValue": nil]), when: { $0.string != nil }, fits: { $0 == nil }),
      "Show a marquee instead of a value; with untilValue, only until one is given."),
    Property("marqueeWidth", \.marqueeWidth, in: 0...1, "The marquee's length, as a fraction of the track."),
    Property(
      "marqueePeriod", \.marqueePeriod, in: Limits.periods, "The seconds that the marquee takes to come round."),
    Property("minimumFill", \.minimumFill, in: Limits.lengths, "The least length of the fill at any value above 0."),
    Property("exactFill", \.hasExactFill, "Make the fill the value's fraction of the track, whatever the border."),
    Property(
      "margin", \.margin, codec: .insets(in: Limits.lengths),
      "Clear room around the bar: one number, or [top, right, bottom, left]."),
    Property("skew", \.skew, in: Limits.skewAngles, "How far the bar leans, in degrees clockwise."),
    Property(
      "range", \.range,
      codec: Codec.number(in: Limits.counts).list(count: 2...2, expected: "a list such as [0, 120]")
        .converted(Scene.range, back: { [$0.lowerBound, $0.upperBound] }).optional,
      "What labels count from and to, with {value}, {min}, {max} and {remaining}."
    ).checked { scene in
      guard let range = scene.range else { return }
      _ = try Scene.range(from: [range.lowerBound, range.upperBound])
    },
    Property(
      "values", \.mergingValues, codec: .namedValues,
      "Further values by name. A number is an input, and an object is a follower, a state, an effect or a sum."),
    Property("zoom", \.zoom, in: 1...Limits.zoom, "The side of the square that each finished pixel becomes."),
    Property(
      "palette", \.palette, codec: Palette.codec.optional,
      "The only colours: a list, a name, or a \(PaletteText.extensions) file."),
    Property("dither", \.dithers, "Mix the palette's colours in an ordered pattern."),
    Property("snapToPixels", \.snapsToPixels, "End the fill and the layers' frames on whole pixels."),
    Property("antialias", \.isAntialiased, "Smooth the edges."),
    Property(
      "value", \.value, codec: Codec.progress.optional, "The value that a still shows and the timeline starts from."
    ).checked(),
    Property("time", \.time, in: Limits.times, "The time that a still shows, in seconds.").checked(),
    Property(
      "timeline", \.steps, codec: Codec.step.list(count: 0...100_000), "The changes of value that exports play."
    ).checked(),
    Property(
      "layers", \.layers, codec: Codec.layer.list(count: 0...Limits.layers),
      "The layers, bottom first. They replace the theme's."
    ).checked(),
  ].keyable(["color", "trackColor"])

  /// The document's `indeterminate` key. Nil stands for `untilValue`.
  private var indeterminacy: Bool? {
    get { awaitsValue && value == nil && steps.isEmpty ? nil : isIndeterminate }
    set {
      isIndeterminate = newValue ?? true
      awaitsValue = newValue == nil
    }
  }

  /// The scene's values, with a setter that merges, so that a document adds to the values of its theme or live bar.
  var mergingValues: [String: NamedValue] {
    get { values }
    set {
      values = values.filter { old in !newValue.keys.contains { $0.normalized == old.key.normalized } }.merging(
        newValue
      ) { $1 }
    }
  }

  /// Reads a document's bytes. `files` lists the documents being read, ending with this one, to detect
  /// cycles of themes.
  package init(
    document bytes: [UInt8], folder: FilePath, registry: LayerRegistry, files: [FilePath] = [],
    substitutes: [String: String] = [:], reusing images: [ImageSource] = []
  ) throws {
    let document = Field.Document(registry: registry, folder: folder)
    document.substitutes = substitutes
    for image in images { document.images[image.path] = image }
    document.openFiles = files
    self = try Self.decode(bytes, in: document, with: Scene.init(from:))
  }

  private static func decode<Value>(
    _ bytes: [UInt8], in document: Field.Document, with read: @escaping (Field) throws -> Value
  ) throws -> Value {
    guard bytes.count <= Limits.documentBytes else {
      throw RetroBarError("the document is past the limit of \(Limits.documentBytes >> 20) MiB")
    }
    guard !bytes.isEmpty else { throw RetroBarError("the document is empty; the least is { \"version\": 1 }") }
    // Only the decoder decides whether the document is valid. The outline is used to locate errors.
    let outline = Result { try JSONOutline(bytes.transcodedToUTF8.bytes) }
    document.outline = try? outline.get()
    document.warnOfRepeatedKeys()
    do {
      return try JSONDecoder.json5.decode(
        Root<Value>.self, from: Data(bytes), configuration: { try read(Field($0, document: document)) }
      ).result
    } catch {
      _ = try outline.get()
      guard error is DecodingError else { throw error }
      throw RetroBarError("the document is not valid JSON: check its escapes, and that it is saved as UTF-8 or UTF-16")
    }
  }

  private init(from root: Field) throws {
    var members = try root.members()
    _ = members.take("$schema")
    let version = members.take("version")
    if let version { try Self.checkVersion(version) }
    if let theme = members.take("theme") {
      self = try Scene(themeIn: theme)
    } else {
      self = members[key: "layers"] != nil ? Scene() : .classic
    }
    try apply(members, in: root.document)
    let checked: LayerTree = try tree.get()
    // Ignore a failure to create the evaluator: the size may be unusable now, but the caller can still change it.
    try (try? SceneEvaluator(self, tree: checked))?.validateStops()
    guard version != nil else { throw RetroBarError("the key 'version' is missing; add \"version\": 1") }
  }

  private mutating func apply(_ all: [(key: String, field: Field)], in document: Field.Document) throws {
    var members = all
    let overrides = members.take("overrides")
    let extras = members.take("extraLayers")
    let keyed = try Self.properties.read(
      members, into: &self, otherKeys: ["version", "theme", "overrides", "extraLayers"])
    for (key, keyedProperty) in keyed { keyedProperties[key] = keyedProperty }
    if value != nil || !steps.isEmpty { didReceiveValue() }
    if let extras { layers += try Codec.layer.list(count: 0...Limits.layers).read(extras) }
    if let overrides { layers = try Overrides.apply(overrides, to: layers) }
    try checkNames(usedIn: document)
    if dithers { members[key: "dither"]?.warn(Self.ditherWithoutPalette) }
    origin.add(document.origin)
    removeStaleDitherWarning()
  }

  private func checkNames(usedIn document: Field.Document) throws {
    // `LayerTree` also rejects unknown layer names, but it cannot report their line numbers.
    if !document.layerNames.isEmpty { try checkLayerNames(usedIn: document) }
    let rules: [ValueRule] = try ValueRules.make(from: values) {
      document.place(of: JSONPath([.key("values"), .key($0)]))
    }
    let known: [String] = rules.names
    for (name, path) in document.valueNames where !known.contains(name.normalized) {
      throw RetroBarError("\(document.place(of: path)): \(RetroBarError.unknownValue(name, among: values.keys))")
    }
    for (timing, path) in document.stateTimings {
      try reportingErrors(in: document.place(of: path)) { try timing.checkSource(among: rules) }
    }
    for (index, step) in steps.enumerated() {
      try reportingErrors(in: document.place(of: JSONPath([.key("timeline"), .index(index)]))) {
        _ = try rules[step.name.map(rules.index(ofValueNamed:)) ?? 0].playable(step)
      }
    }
  }

  private func checkLayerNames(usedIn document: Field.Document) throws {
    let names: [String] = Layout.builtInFrames.map(\.name) + layers.names
    let known: Set<String> = Set(names.map(\.normalized))
    // An unknown name is an error only if the tree fails too, because an override may have removed the reference.
    guard let (name, path) = document.layerNames.first(where: { !known.contains($0.name.normalized) }),
      (try? tree.get()) == nil
    else { return }
    throw RetroBarError("\(document.place(of: path)): \(RetroBarError.unknown("layer", name, among: names))")
  }

  private static func checkVersion(_ field: Field) throws {
    guard let version = field.number else { throw field.mismatch("the number \(documentVersion)") }
    guard version != Double(documentVersion) else { return }
    let advice = version > Double(documentVersion) ? "it needs a newer release" : "write \(documentVersion)"
    throw field.error("this release reads version \(documentVersion), not \(version.plain); \(advice)")
  }
}

private struct Root<Result>: DecodableWithConfiguration {
  let result: Result

  init(from decoder: any Decoder, configuration read: (any Decoder) throws -> Result) throws {
    result = try read(decoder)
  }
}
