import RetroExport

extension Option {
  fileprivate static let format: Option = Option(
    "for", "NAME", choices: SheetFormat.all.map(\.name), "The atlas format (default json, for pixi and phaser)")
  fileprivate static let columns: Option = Option("columns", "N", "The cells in a row (default: a nearly square page)")
  fileprivate static let padding: Option = Option("padding", "N", "The clear pixels between cells (default 2)")
  fileprivate static let extrude: Option = Option(
    "extrude", "N", "How far the edge pixels of a cell are repeated (default 1)")
  fileprivate static let maxSize: Option = Option(
    "max-size", "N", "The longest side of a page (default 4096; more for a filmstrip)")
  fileprivate static let powerOfTwo: Option = Option("power-of-two", "Round the sides of a page up to powers of two")
}

extension Command {
  static let sheet: Command = Command(
    name: "sheet", summary: "Write a sprite sheet and its atlas", usage: "[SCENE...] -o FILE.png [OPTIONS]",
    operandCount: 0...Int.max,
    groups: [
      OptionGroup(
        "Output",
        [
          .output("FILE", "The sheet; the atlas goes beside it"), .format, .name, .columns, .padding, .extrude,
          .maxSize, .powerOfTwo,
        ]),
      .frames, .style, .effort,
    ],
    examples: [
      "--values 101 --size 320x20 --scale 2 -o bar.png", "xp --indeterminate --phases 30 --for css -o busy.png",
      "fighter rpg ring --values 21 -o hud.png",
    ]
  ) { arguments in
    let names = arguments.operands.isEmpty ? ["classic"] : arguments.operands
    try SheetEntry.checkCount(names.count)
    guard names.count == 1 || !arguments.has(.name) else {
      throw RetroBarError("several scenes are named after their files or themes; leave out --name")
    }
    let scenes = try arguments.scenes(named: names, allowingScales: true)
    let path = try arguments.output()
    var options = SheetOptions()
    options.format = try arguments.value(.format, format) ?? options.format
    options.columns = try arguments.integer(.columns)
    options.padding = try arguments.integer(.padding)
    options.extrusion = try arguments.integer(.extrude)
    options.maximumSize = try arguments.integer(.maxSize) ?? options.maximumSize
    options.isPowerOfTwo = arguments.has(.powerOfTwo)
    options.scales = try arguments.scales()
    let entries = try zip(names, scenes).map { name, scene in
      let own = FilePath(name).exists ? FilePath(name).stem : name.normalized
      return SheetEntry(
        names.count > 1 ? own : arguments.text(.name) ?? FilePath(path).stem, scene: scene,
        frames: try Terminal.naming(own, if: names.count > 1) { try arguments.frames(of: scene) })
    }
    try arguments.exporter(for: scenes[0]).writeSheet(of: entries, to: path, options: options)
    return .done
  }
}

private func format(named name: String) throws -> SheetFormat {
  try ["pixi", "pixijs", "phaser"].contains(name.normalized)
    ? .json : SheetFormat.all.element(named: name, "format", by: \.name)
}
