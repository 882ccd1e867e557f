import RetroExport

extension Option {
  static let size: Option = Option("size", "WxH", "The picture's width and height in points")
  static let scale: Option = Option("scale", "N", "The pixels in a point; a sheet or a rig takes a list such as 1,2,3")
  static let color: Option = Option("color", "COLOR", "The fill: a CSS name, hex, or a function from rgb() to oklch()")
  static let trackColor: Option = Option("track-color", "COLOR", "The track")
  static let background: Option = Option("background", "COLOR", "The colour behind the bar (default none)")
  static let cornerRadius: Option = Option("corner-radius", "N", "The outline's radius in points")
  static let borderWidth: Option = Option("border-width", "N", "The border's width in points, half of which shows")
  static let borderColors: Option = Option("border-colors", "A,B,...", "The border, from top to bottom")
  static let direction: Option = Option(
    "direction", "NAME", choices: Direction.allCases.map(\.rawValue), "The way the bar fills")
  static let indeterminate: Option = Option("indeterminate", "Show activity instead of a value")
  static let minimumFill: Option = Option("minimum-fill", "N", "The least fill, in points, at any value above 0")
  static let snap: Option = Option("snap-to-pixels", "End the fill on whole pixels")
  static let exactFill: Option = Option(
    "exact-fill", "Make the fill the value's fraction of the track, whatever the border")
  static let set: Option = Option(
    "set", "NAME=V", "Set one of the scene's named values to a number or a state; repeatable")
  static let zoom: Option = Option("zoom", "N", "Make each finished pixel a square of N pixels")
  static let palette: Option = Option(
    "palette", "NAME|FILE", choices: Scene.Palette.names,
    "The only colours, from a \(PaletteText.extensions) file or by name")
  static let dither: Option = Option("dither", "Mix the palette's colours in an ordered pattern")
  static let sweep: Option = Option("shimmer-sweep", "SECONDS", "The time that the shimmer takes to pass")
  static let pause: Option = Option("shimmer-pause", "SECONDS", "The time between its passes")
}

extension OptionGroup {
  static let style: OptionGroup = OptionGroup(
    "Style, over the scene's own",
    [
      .size, .scale, .color, .trackColor, .background, .cornerRadius, .borderWidth, .borderColors, .direction,
      .indeterminate,
      .minimumFill, .exactFill, .snap, .sweep, .pause, .set, .zoom, .palette, .dither,
    ])
}

extension Arguments {
  func scales() throws -> [Double] {
    try value(.scale) { try $0.split(separator: ",", omittingEmptySubsequences: false).map { try Double(parsing: $0) } }
      ?? []
  }

  /// Loads the scene `name`, or else the first operand, and applies the style options.
  func scene(named name: String? = nil, allowingScales: Bool = false) throws -> Scene {
    try scenes(named: [name ?? operands.first ?? "classic"], allowingScales: allowingScales)[0]
  }

  /// Loads several scenes and applies the style options. `--set` applies to each scene that has the named value.
  func scenes(named names: [String], allowingScales: Bool = false) throws -> [Scene] {
    var scenes = try names.map { name in
      let scene = try Scene(themeOrPath: name)
      return try Terminal.naming(name, if: names.count > 1) { try styled(scene, allowingScales: allowingScales) }
    }
    _ = try all(.set) { text in
      guard let sign = text.lastIndex(of: "=") else {
        throw RetroBarError("\(text.quoted) is not a setting; write NAME=VALUE, as in buffer=80%")
      }
      let name = text[..<sign].trimmed
      let value: String = text[sign...].dropFirst().trimmed
      let owners = scenes.indices.filter { scenes[$0].values.keys.contains { $0.normalized == name.normalized } }
      for index in owners.isEmpty ? [0] : owners { try scenes[index].setStart(parsing: value, ofValueNamed: name) }
    }
    for (name, scene) in zip(names, scenes) {
      try Terminal.naming(name, if: names.count > 1) { warnOfLikelyMistakes(in: scene) }
    }
    return scenes
  }

  func styled(_ original: Scene, allowingScales: Bool = false) throws -> Scene {
    var scene = original
    guard try allowingScales || scales().count <= 1 else {
      throw RetroBarError(
        "--scale: only a sheet or a rig takes several scales; give one, with a point for decimals, as in 1.5")
    }
    scene.size = try value(.size, Size.init(parsing:)) ?? scene.size
    scene.scale = try scales().first ?? scene.scale
    // Assigning a colour removes its keying, even if the colour is the same, so assign only if the option is given.
    if let color = try value(.color, Color.init(css:)) { scene.progressColor = color }
    if let color = try value(.trackColor, Color.init(css:)) { scene.trackColor = color }
    scene.backgroundColor = try value(.background, Color.init(css:)) ?? scene.backgroundColor
    scene.cornerRadius = try number(.cornerRadius) ?? scene.cornerRadius
    scene.borderWidth = try number(.borderWidth) ?? scene.borderWidth
    scene.borderColors = try value(.borderColors, Self.colors) ?? scene.borderColors
    scene.direction = try choice(.direction) ?? scene.direction
    scene.minimumFill = try number(.minimumFill) ?? scene.minimumFill
    if has(.indeterminate) { scene.isIndeterminate = true }
    if has(.value) || has(.values) || has(.step) { scene.didReceiveValue() }
    if has(.snap) { scene.snapsToPixels = true }
    if has(.exactFill) { scene.hasExactFill = true }
    scene.zoom = try integer(.zoom) ?? scene.zoom
    scene.palette = try value(.palette) { try Scene.Palette(nameOrPath: $0.trimmed) } ?? scene.palette
    if has(.dither) { scene.dithers = true }
    scene.removeStaleDitherWarning()
    if has(.sweep) || has(.pause) { try retimeShimmer(in: &scene) }
    return scene
  }

  private func warnOfLikelyMistakes(in scene: Scene) {
    if has(.direction), !has(.size), scene.direction.isVertical, scene.size.width > scene.size.height {
      let turned = "\(scene.size.height.plain)x\(scene.size.width.plain)"
      Terminal.tell("--direction does not turn the picture; for a tall bar add --size \(turned)")
    }
    if has(.dither), scene.palette == nil {
      Terminal.tell("--dither mixes the colours of a palette, and this scene has none; add --palette")
    }
    if has(.borderColors), !has(.borderWidth), scene.borderWidth == 0 {
      Terminal.tell("this scene's border has no width, so its colours do not show; add --border-width")
    }
  }

  /// The style options as they were typed.
  var styleWords: [String] {
    OptionGroup.style.options.flatMap { option in
      texts(option).flatMap { [option.flag] + (option.value == nil ? [] : [$0]) }
    }
  }

  private func retimeShimmer(in scene: inout Scene) throws {
    let sweep = try number(.sweep)?.checked(in: Limits.periods, as: Option.sweep.flag)
    let pause = try number(.pause)?.checked(in: Limits.durations, as: Option.pause.flag)
    var wasFound = false
    scene.updateLayers { layer in
      guard var shimmer = layer.content as? ShimmerLayer else { return }
      shimmer.sweep = sweep ?? shimmer.sweep
      shimmer.pause = pause ?? shimmer.pause
      layer.content = shimmer
      wasFound = true
    }
    guard wasFound else {
      throw RetroBarError("this scene has no shimmer; leave out --shimmer-sweep and --shimmer-pause")
    }
  }

  /// Splits at the commas that are not inside `rgb(…)`.
  private static func colors(_ list: String) throws -> [Color] {
    var depth = 0
    return try list.split(omittingEmptySubsequences: false) { character in
      depth += character == "(" ? 1 : character == ")" ? -1 : 0
      return character == "," && depth == 0
    }.map { try Color(css: String($0)) }
  }
}

extension Size {
  fileprivate init(parsing text: String) throws {
    let sides = text.split(omittingEmptySubsequences: false) { "xX×".contains($0) }
    guard sides.count == 2 else {
      throw RetroBarError("\(text.quoted) is not a size; write WIDTHxHEIGHT, as in 320x20")
    }
    try self.init(width: Double(parsing: sides[0]), height: Double(parsing: sides[1]))
  }
}
