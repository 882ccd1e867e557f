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
    name: "sheet", summary: "Write a sprite sheet and its atlas", usage: "[SCENE] -o FILE.png [OPTIONS]",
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
    ]
  ) { arguments in
    let scene = try arguments.scene(allowingScales: true)
    var options = SheetOptions()
    options.format = try arguments.value(.format, format) ?? options.format
    options.name = arguments.text(.name)
    options.columns = try arguments.integer(.columns)
    options.padding = try arguments.integer(.padding)
    options.extrusion = try arguments.integer(.extrude)
    options.maximumSize = try arguments.integer(.maxSize) ?? options.maximumSize
    options.isPowerOfTwo = arguments.has(.powerOfTwo)
    options.scales = try arguments.scales()
    try arguments.exporter(for: scene).writeSheet(arguments.frames(of: scene), to: arguments.output(), options: options)
    return .done
  }
}

private func format(named name: String) throws -> SheetFormat {
  try ["pixi", "pixijs", "phaser"].contains(name.folded)
    ? .json : SheetFormat.all.element(named: name, "format", by: \.name)
}
