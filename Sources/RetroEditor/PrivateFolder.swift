import RetroPlatform
import RetroSupport

/// A temporary folder that only this user can read. It is deleted with this object.
final class PrivateFolder {
  let path: FilePath

  init(purpose: String) throws {
    path = FilePath(FileManager.default.temporaryDirectory.path).appending("retrobar-\(purpose)-\(UUID())").absolute
    _ = try makeFolder(named: "")
  }

  deinit { try? FileManager.default.removeItem(atPath: path.string) }

  func makeFolder(named name: String) throws -> FilePath {
    let folder: FilePath = path.appending(name)
    guard mkdir(folder.string, 0o700) == 0 else {
      throw RetroBarError.system("cannot create \(folder.string.quoted)", advice: "set TMPDIR to a folder of yours")
    }
    return folder
  }
}
