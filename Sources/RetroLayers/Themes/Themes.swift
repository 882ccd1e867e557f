/// The themes: scene documents that are compiled in, so that a copied executable needs no resources.
enum Themes {
  static let all: [(name: String, document: String)] = [
    ("classic", classic),
    ("aqua", aqua),
    ("win95", win95),
    ("xp", xp),
    ("aero", aero),
    ("pixel", pixel),
    ("ring", ring),
    ("spinner", spinner),
    ("fighter", fighter),
    ("rpg", rpg),
    ("player", player),
    ("system7", system7),
    ("gauge", gauge),
    ("hearts", hearts),
    ("orb", orb),
    ("battery", battery),
    ("hero", hero),
  ]

  /// The parsed themes by name. Each is parsed once, so that all bars of a theme share its layers.
  fileprivate static let scenes: Locked<[String: Scene]> = Locked([:])

  /// Returns pins that centre the largest frame with this aspect ratio in the parent, so that a shape
  /// is never distorted.
  static func pinsToFit(aspect: Double) -> String {
    """
    [
      { "anchor": "centerX" },
      { "anchor": "width", "relation": "<=", "to": "parent", "toAnchor": "height", "multiplier": \(aspect) },
      { "anchor": "centerY" },
      { "anchor": "height", "relation": "<=", "to": "parent", "toAnchor": "width", "multiplier": \(1 / aspect) },
    ]
    """
  }
}

extension Scene {
  /// The names of the themes that come with the library.
  public static var themeNames: [String] { Themes.all.map(\.name) }

  /// The classic bar: 320 × 20 points, with capsule ends and a blue fill.
  public static let classic: Scene = {
    do { return try Scene(theme: "classic") } catch { preconditionFailure("the classic theme is damaged: \(error)") }
  }()

  /// Creates one of the ``themeNames``, given in any letter case.
  public init(theme name: String) throws {
    let theme: (name: String, document: String) = try Themes.all.element(named: name, "theme", by: \.name)
    let scene: Scene = try Themes.scenes.withLock { $0[theme.name] } ?? Scene(json: theme.document)
    Themes.scenes.withLock { $0[theme.name] = scene }
    self = scene
  }

  /// Call when a value is given. Ends indeterminate mode if the scene was indeterminate only until then.
  package mutating func didReceiveValue() { if awaitsValue { isIndeterminate = false } }

  /// Whether a name means a built-in theme. A scene file of that name wins, so that a new theme never takes its place.
  static func isTheme(_ name: String, despite file: FilePath) -> Bool {
    themeNames.contains(name.normalized) && !(file.isRegularFile && file.holdsSceneDocument)
  }

  /// Takes a theme's name or the path of a document.
  package init(themeOrPath name: String) throws {
    let isTheme: Bool = Self.isTheme(name, despite: FilePath(name))
    let isPath = FilePath(name).exists || name.contains("/") || name.contains(".")
    guard isTheme || isPath || !FilePath(name + ".json").exists else {
      throw RetroBarError("unknown theme \(name.quoted); did you mean \((name + ".json").quoted)?")
    }
    self = try isPath && !isTheme ? Scene(contentsOfFile: name) : Scene(theme: name)
  }
}
