import RetroExport

/// The visual editor for one scene: a web page, and the local server that renders, edits and saves the scene.
package final class Editor {
  private let server: Server
  private let session: Session
  /// The process that opens the browser. It is nil once that process has exited.
  private var opener: (process: ChildProcess, onFailure: (RetroBarError) -> Void)?

  /// The page's address, with its token.
  package var address: String { server.address }
  /// The server's port. The browser stores unsaved work by port and file path.
  package var port: Int { server.port }
  /// The file that Save writes.
  package var path: FilePath { session.file.path }
  package var hasUnsavedEdits: Bool { session.hasUnsavedWork }

  /// Starts the server.
  ///
  /// - Parameters:
  ///   - name: A scene's file, which need not exist yet, or a theme. A theme is saved under an unused file name.
  ///   - port: The port to listen on. The default is derived from the file's path.
  ///   - tool: The `retrobar` program, which does the exports.
  package init(scene name: String?, port: UInt16?, tool: String) throws {
    let theme = name.flatMap {
      FilePath($0).isRegularFile || !Scene.themeNames.contains($0.normalized) ? nil : $0.normalized
    }
    let path =
      try name.flatMap { theme == nil ? try Self.file(named: $0) : nil } ?? Self.freePath(stem: theme ?? "scene")
    let file = try SceneFile(path: path, starter: Array(Gallery.document(theme: theme ?? "classic").utf8))
    session = Session(file: file, tool: tool)
    server = try port.map(Server.init) ?? Self.server(for: path)
  }

  /// Opens the page in the default browser. `onFailure` may be called later, while the editor runs.
  package func openInBrowser(onFailure: @escaping (RetroBarError) -> Void) {
    #if os(Linux)
      let program: String = "xdg-open"
    #else
      let program: String = "open"
    #endif
    do {
      opener = (try ChildProcess([program, address], log: FilePath("/dev/null"), isDetached: true), onFailure)
    } catch {
      onFailure(RetroBarError("\(error)"))
    }
  }

  package func run(while shouldContinue: () -> Bool) {
    server.run {
      if let didSucceed = opener?.process.didSucceed, let ended = opener.take(), !didSucceed {
        ended.onFailure(RetroBarError("\(ended.process.program.quoted) could not open a browser"))
      }
      return shouldContinue()
    } respond: { name, request in
      if request.method == "POST" { return try session.reply(to: name, body: request.body) }
      guard ["GET", "HEAD"].contains(request.method) else { throw HTTPError(405, "only GET, HEAD and POST are served") }
      guard let response = Page.response(for: name) else { throw HTTPError(404, "there is no such thing here") }
      return { response }
    }
  }

  private static func file(named name: String) throws -> FilePath {
    let path = FilePath(name)
    // A bare word that names no file is a misspelt theme, as it is for the other commands.
    if !path.exists, !name.contains("."), !name.contains("/") { _ = try Scene(themeOrPath: name) }
    guard path.folder.isFolder, !path.name.isEmpty else {
      throw RetroBarError("cannot edit \(name.quoted): name a file in a folder that exists")
    }
    return path
  }

  private static func freePath(stem: String) -> FilePath {
    var path = FilePath(stem + ".json")
    var number = 1
    while path.exists {
      number += 1
      path = FilePath("\(stem)-\(number).json")
    }
    return path
  }

  /// Derives the port from the path, so that a file gets the same port in every run if that port is free. The browser's
  /// storage, which holds unsaved work, is separate for each port.
  private static func server(for path: FilePath) throws -> Server {
    let usual = 20_000 + UInt16(path.absolute.string.utf8.checksum % 10_000)
    for port in usual..<usual + 20 {
      if let server = try? Server(port: port) { return server }
    }
    return try Server(port: 0)
  }
}
