import RetroExport

/// The editor of one scene: a page, and the server that draws, edits and saves for it.
package final class Editor {
  private let server: Server
  private let session: Session
  /// The program that opens the browser, until it has ended.
  private var opener: (process: ChildProcess, onFailure: (RetroBarError) -> Void)?

  /// The page's address, with its token.
  package var address: String { server.address }
  /// A browser finds its unsaved work again by this and the path.
  package var port: Int { server.port }
  /// The file that Save writes.
  package var path: FilePath { session.file.path }
  package var hasUnsavedEdits: Bool { session.file.hasUnsavedEdits }

  /// Starts to listen.
  ///
  /// - Parameters:
  ///   - name: A scene's file, which need not exist yet, or a theme. A theme is saved under a name that is free.
  ///   - port: By default, one that depends on the file.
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

  /// Asks the desktop to show the page. A failure may come to light only later, while the editor runs.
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
      guard ["GET", "HEAD"].contains(request.method) else { throw Refusal(405, "only GET, HEAD and POST are served") }
      guard let response = Page.response(for: name) else { throw Refusal(404, "there is no such thing here") }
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

  /// A browser keeps unsaved work for each port apart, so a file gets the same port in every run if that is free.
  private static func server(for path: FilePath) throws -> Server {
    let usual = 20_000 + UInt16(path.absolute.string.utf8.checksum % 10_000)
    for port in usual..<usual + 20 {
      if let server = try? Server(port: port) { return server }
    }
    return try Server(port: 0)
  }
}
