extension Command {
  static var overview: String {
    """
    Usage: retrobar COMMAND [SCENE] [OPTIONS]

    Renders retro progress bars. SCENE is a theme's name or a scene file; the default is classic.

    Commands:
    \(table(all.map { ($0.name, $0.summary) }))

    Examples:
      retrobar sheet --values 101 --size 320x20 --scale 2 -o bar.png
      retrobar animate xp -o bar.apng

    `retrobar COMMAND --help` lists a command's options, and `retrobar --version` prints the release.
    Exit status: 0 done, 1 pictures differ, 2 any error.

    """
  }

  var help: String {
    let sections = optionGroups.map { group in
      let rows = group.options.map { option in
        let names = (option.letter.map { "-\($0), " } ?? "") + option.flag + (option.value.map { " \($0)" } ?? "")
        return (names, option.summary + (option.choices.isEmpty ? "" : ": " + option.choices.joined(separator: ", ")))
      }
      return "\(group.title):\n\(Self.table(rows))\n"
    }
    let shown =
      "Examples:\n"
      + examples.map { "  retrobar \(name) \($0)".reversed().drop { $0 == " " }.reversed() + "\n" }.joined()
    return (["Usage: retrobar \(name) \(usage)\n", summary + ".\n"] + sections + [shown]).joined(separator: "\n")
  }

  private static func table(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count + 2))\($1)" }.joined(separator: "\n")
  }
}
