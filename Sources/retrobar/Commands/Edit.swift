import RetroEditor
import RetroExport

extension Option {
  fileprivate static let port: Option = Option(
    "port", "N", "The port on 127.0.0.1; 0 is any free one (default: one that depends on the file)")
  fileprivate static let noOpen: Option = Option("no-open", "Only print the address; open no browser")
}

extension Command {
  static let edit: Command = Command(
    name: "edit", summary: "Design a bar by eye, in a browser", usage: "[SCENE] [OPTIONS]",
    groups: [OptionGroup("Server", [.port, .noOpen])], examples: ["health.json", "fighter --port 8000 --no-open"]
  ) { arguments in
    let port = try arguments.value(.port) { text in
      UInt16(try Double(Int(parsing: text)).checked(in: 0...65535, as: "the port"))
    }
    // `/proc/self/exe` refers to the running program, even if a newer one has been installed meanwhile.
    let tool = FilePath("/proc/self/exe").exists ? "/proc/self/exe" : CommandLine.arguments[0]
    let editor = try Editor(scene: arguments.operands.first, port: port, tool: tool)
    Interruption.postpone()
    try Terminal.print(editor.address + "\n")
    if !arguments.has(.quiet) { Terminal.tell("editing \(editor.path.string.quoted); Ctrl-C stops") }
    if !arguments.has(.noOpen) {
      editor.openInBrowser { Terminal.tell("\($0); open the address in a browser yourself") }
    }
    editor.run { !Interruption.isRequested }
    Interruption.forget()
    if editor.hasUnsavedEdits {
      Terminal.tell(
        "the browser keeps the unsaved edits; to go on with them, edit \(editor.path.string.quoted) with --port \(editor.port)"
      )
    }
    return .done
  }
}
