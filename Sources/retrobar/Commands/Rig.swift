import RetroExport
import RetroPlatform

extension Option {
  fileprivate static let player: Option = Option(
    "for", "NAME", choices: RigFormat.all.map(\.name), "The player to write, and the tables' language (default json)")
  fileprivate static let barName: Option = Option("name", "NAME", "What a single bar is named (default: as its scene)")
  fileprivate static let phaseRate: Option = Option("fps", "N", "The phases in a second of sampled motion (default 30)")
  fileprivate static let recolor: Option = Option("recolor", "Let the game set the colour; this adds quads")
  fileprivate static let noMarquee: Option = Option("no-marquee", "Leave out the indeterminate look")
  fileprivate static let embed: Option = Option("embed", "Also put the pixels in the C header")
  fileprivate static let inexact: Option = Option("inexact", "Write a rig even if it misses the bounds")
  fileprivate static let watch: Option = Option(
    "watch", "Export again as the scenes and their art are saved, until Ctrl-C")
  fileprivate static let glyphs: Option = Option(
    "glyphs", "TEXT", "What named labels can show besides the digits and their own texts")
  fileprivate static let pageSize: Option = Option("max-size", "N", "The longest side of a page (default 4096)")
  fileprivate static let roundedPages: Option = Option("power-of-two", "Round the sides of a page up to powers of two")
}

extension Command {
  static let rig: Command = Command(
    name: "rig", summary: "Write bars that a game plays by setting their values",
    usage: "[SCENE...] -o FILE.png [OPTIONS]", operandCount: 0...Int.max,
    groups: [
      OptionGroup(
        "Output",
        [
          .output("FILE", "The atlas; the tables and the player go beside it"), .player, .barName, .recolor, .noMarquee,
          .embed, .inexact, .phaseRate, .glyphs, .pageSize, .roundedPages, .watch,
        ]),
      .style, .effort,
    ],
    examples: ["fighter rpg --for js -o hud.png", "ring --for godot -o ring.png"]
  ) { arguments in
    let names = arguments.operands.isEmpty ? ["classic"] : arguments.operands
    try RigEntry.checkCount(names.count)
    guard names.count == 1 || !arguments.has(.barName) else {
      throw RetroBarError("several scenes are named after their files or themes; leave out --name")
    }
    let path = try arguments.output()
    var options = RigOptions()
    options.format = try arguments.value(.player, format) ?? options.format
    options.framesPerSecond = try arguments.number(.phaseRate) ?? options.framesPerSecond
    options.recolors = arguments.has(.recolor)
    options.includesMarquee = !arguments.has(.noMarquee)
    options.embedsPixels = arguments.has(.embed)
    options.allowsInexact = arguments.has(.inexact)
    options.scales = try arguments.scales()
    options.glyphs = arguments.texts(.glyphs).joined()
    options.maximumSize = try arguments.integer(.pageSize) ?? options.maximumSize
    options.isPowerOfTwo = arguments.has(.roundedPages)
    func load() throws -> [Scene] { try arguments.scenes(named: names, allowingScales: true) }
    func export(_ scenes: [Scene]) throws {
      let entries = zip(names, scenes).map { name, scene in
        RigEntry(
          arguments.text(.barName) ?? (FilePath(name).exists ? FilePath(name).stem : name.normalized), scene: scene)
      }
      let summary = try arguments.exporter(for: scenes[0]).writeRig(of: entries, to: path, options: options)
      if !arguments.has(.quiet) { _ = try Terminal.print("\(path.escaped): \(summary)\n") }
    }
    guard arguments.has(.watch) else {
      try export(load())
      return .done
    }
    // Saving a file cannot mend a name that is neither a file's nor a theme's.
    for name in names where !FilePath(name).exists { _ = try Scene(themeOrPath: name) }
    if !arguments.has(.quiet) { Terminal.tell("watching for changes, until Ctrl-C") }
    watch(names, load: load, export: export)
    return .done
  }
}

/// Exports until Ctrl-C. An error is shown, and leaves the last good export in place.
private func watch(_ paths: [String], load: () throws -> [Scene], export: ([Scene]) throws -> Void) {
  var watcher: SceneWatcher = SceneWatcher(paths)
  var loadingError: String?
  Interruption.postpone()
  while !Interruption.isRequested {
    if watcher.shouldLoad(afterError: loadingError != nil) {
      do {
        let scenes: [Scene] = try load()
        watcher.didLoad(scenes)
        loadingError = nil
        do { try export(scenes) } catch { if !Interruption.isRequested { Terminal.tell("\(error)") } }
      } catch {
        if loadingError != "\(error)" { Terminal.tell("\(error)") }
        loadingError = "\(error)"
      }
    }
    usleep(50_000)
  }
  Interruption.forget()
}

private func format(named name: String) throws -> RigFormat {
  try ["pixi", "pixijs", "phaser"].contains(name.normalized)
    ? .javaScript : RigFormat.all.element(named: name, "format", by: \.name)
}
