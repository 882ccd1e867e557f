import RetroExport

private enum Shell: String, CaseIterable {
  case bash, zsh, fish
}

extension Command {
  static let completions: Command = Command(
    name: "completions", summary: "Print the completion script for bash, zsh or fish", usage: "bash|zsh|fish",
    operandCount: 1...1,
    examples: ["bash > retrobar.bash", "fish > retrobar.fish"]
  ) { arguments in
    switch try Shell(named: arguments.operands[0], "shell") {
    case .bash: try Terminal.print(bashScript)
    case .zsh: try Terminal.print(zshScript)
    case .fish: try Terminal.print(fishScript)
    }
  }

  /// The words, besides file names, that can be operands.
  private var operandChoices: String {
    (usage.contains("SCENE") ? Scene.themeNames : name == "completions" ? Shell.allCases.map(\.rawValue) : []).joined(
      separator: " ")
  }

  private static var bashScript: String {
    let choices = all.flatMap { command in
      command.options.filter { !$0.choices.isEmpty }.map {
        "    \(command.name):\($0.flag)) words='\($0.choices.joined(separator: " "))' ;;"
      }
    }
    let flags = all.map { "    \($0.name):*:-*) words='\($0.options.map(\.flag).joined(separator: " "))' ;;" }
    let operands = all.map { "    \($0.name):[!-]*:*) words='\($0.operandChoices)' files=-f ;;" }
    return """
      _retrobar() {
        local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD-1]} words= files=
        [ "$COMP_CWORD" = 1 ] && words='\(all.map(\.name).joined(separator: " ")) --help --version'
        [ -n "$words" ] || case $before in
      \(choices.joined(separator: "\n"))
        esac
        [ -n "$words" ] || case $before:$word in
      \((flags + operands).joined(separator: "\n"))
        esac
        mapfile -t COMPREPLY < <(compgen $files -W "$words" -- "$word")
      }
      complete -o default -o filenames -F _retrobar retrobar

      """
  }

  private static var zshScript: String {
    let cases = all.map { command in
      let options = command.options.flatMap { option in
        let action =
          option.choices.isEmpty
          ? (option.name == "output" ? "_files" : " ") : "(\(option.choices.joined(separator: " ")))"
        let names = [option.flag] + (option.letter.map { ["-\($0)"] } ?? [])
        return names.map { ("*\($0)[\(option.summary)]" + (option.value == nil ? "" : ":value:\(action)")).shellQuoted }
      }
      let operands = "*:operand:{compadd \(command.operandChoices); _files}".shellQuoted
      return "  \(command.name)) _arguments \((options + [operands]).joined(separator: " \\\n    ")) ;;"
    }
    return """
      #compdef retrobar
      if (( CURRENT == 2 )); then
        local -a names=(\(all.map { "\($0.name):\($0.summary)".shellQuoted }.joined(separator: " ")))
        _describe command names
        return
      fi
      shift words
      (( CURRENT-- ))
      case $words[1] in
      \(cases.joined(separator: "\n"))
      esac

      """
  }

  private static var fishScript: String {
    all.flatMap { command in
      let prefix = "complete -c retrobar -n '__fish_seen_subcommand_from \(command.name)'"
      let options = command.options.map { option in
        let value =
          option.choices.isEmpty
          ? (option.value == nil ? "" : " -r") : " -x -a '\(option.choices.joined(separator: " "))'"
        return
          "\(prefix) -l \(option.name)\(option.letter.map { " -s \($0)" } ?? "")\(value) -d \(option.summary.shellQuoted)\n"
      }
      let name =
        "complete -c retrobar -n __fish_use_subcommand -f -a \(command.name) -d \(command.summary.shellQuoted)\n"
      return [name, "\(prefix) -a '\(command.operandChoices)'\n"] + options
    }.joined()
  }
}
