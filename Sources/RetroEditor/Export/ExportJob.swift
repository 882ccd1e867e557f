import RetroExport
import RetroPlatform

/// Runs the export command that the page shows, on a copy of the scene in a private temporary folder. The folder is
/// deleted with the job.
final class ExportJob {
  private let folder: PrivateFolder
  private let input: FilePath
  private let output: FilePath
  private let stem: String
  private var process: ChildProcess?

  private var log: FilePath { folder.path.appending("log") }

  init(_ export: Export, of scene: Scene, in file: FilePath, tool: String) throws {
    folder = try PrivateFolder(purpose: "export")
    input = try folder.makeFolder(named: "in")
    output = try folder.makeFolder(named: "out")
    stem = export.stem(for: file)
    let copy = input.appending(file.name)
    try Staging.write(Array(scene.json().utf8), to: copy)
    process = try ChildProcess(
      [tool] + export.arguments(for: scene, in: copy, writingTo: output) + ["--quiet"], log: log)
  }

  deinit { process?.stop() }

  /// Returns the exported file, or a ZIP archive if there are several. Returns nil while the command is running.
  func download() throws -> Response? {
    guard let didSucceed = process?.didSucceed else { return nil }
    let notices = String(decoding: log.firstBytes(1 << 14), as: UTF8.self).split(separator: "\n").map {
      $0.replacing("retrobar: ", with: "").replacing(input.string + "/", with: "").replacing(
        output.string + "/", with: "")
    }.map { String($0) }
    guard didSucceed else { throw RetroBarError(notices.last ?? "the export was stopped") }
    var names: [String] = []
    output.forEachEntry { names.append($0) }
    guard names.reduce(0, { $0 + Int(output.appending($1).status?.st_size ?? 0) }) <= Limits.downloadBytes else {
      throw RetroBarError("the export is past the limit of \(Limits.downloadBytes >> 20) MiB; run the command instead")
    }
    let files = try names.sorted().map { (name: $0, bytes: try output.appending($0).read(limit: Limits.downloadBytes)) }
    let metadata: JSON = [
      "name": .string(files.count == 1 ? files[0].name : stem + ".zip"), "notices": .strings(notices),
    ]
    return Response(metadata, attaching: files.count == 1 ? files[0].bytes : zipArchive(of: files))
  }
}
