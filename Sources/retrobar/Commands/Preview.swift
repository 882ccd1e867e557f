import RetroExport

extension Option {
  fileprivate static let watch: Option = Option(
    "watch", "Keep the open page current as the files are saved, until Ctrl-C")
}

extension Command {
  static let preview: Command = Command(
    name: "preview", summary: "Write a page for looking at scenes", usage: "[SCENE...] -o FILE.html [OPTIONS]",
    operandCount: 0...Int.max,
    groups: [OptionGroup("Output", [.output("FILE", "The page"), .watch, .value, .jobs]), .style],
    examples: ["classic aqua xp -o preview.html", "scene.json --watch -o preview.html"]
  ) { arguments in
    let path = try arguments.output()
    var preview = try Preview(path: path)
    preview.jobs = try arguments.jobs() ?? preview.jobs
    let names = arguments.operands.isEmpty ? ["classic"] : arguments.operands
    func load() throws -> [Preview.Subject] {
      try zip(names, arguments.scenes(named: names)).map { name, scene in
        let operand = name.hasPrefix("-") ? "./" + name : name
        return Preview.Subject(
          title: name, scene: try arguments.timed(scene), arguments: [operand] + arguments.styleWords)
      }
    }
    try Preview.checkCount(names.count)
    guard arguments.has(.watch) else {
      let subjects = try load()
      try preview.write(subjects)
      for subject in subjects {
        for warning in subject.scene.warnings() { Terminal.tell("\(subject.title.quoted): \(warning)") }
      }
      return .done
    }
    // Saving a file cannot fix a mistake in the options or the names, so those are checked before watching starts.
    for name in names where !FilePath(name).exists { _ = try Scene(themeOrPath: name) }
    _ = try arguments.timed(arguments.styled(.classic))
    Interruption.postpone()
    try preview.watch(names, load: load) { problem in
      if problem != nil || !arguments.has(.quiet) {
        Terminal.tell(problem?.description ?? "wrote \(path.quoted); watching for changes")
      }
    } while: {
      !Interruption.isRequested
    }
    Interruption.forget()
    return .done
  }
}
