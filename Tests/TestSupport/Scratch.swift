import Foundation
import RetroProgressBar

let packageRoot = URL(filePath: #filePath).appending(path: "../../..").standardized.path

func fixture(_ name: String) -> String { "\(packageRoot)/Fixtures/\(name)" }

/// A folder that is removed with its last reference.
final class Scratch: Sendable {
  let path = URL.temporaryDirectory.appending(path: "retrobar-test-\(UUID())").path

  init() throws { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  subscript(name: String) -> String { "\(path)/\(name)" }

  /// Every entry, hidden ones too.
  func names(in folder: String = "") throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: self[folder]).sorted()
  }

  func bytes(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(filePath: self[name]))) }

  func text(_ name: String) throws -> String { String(decoding: try bytes(name), as: UTF8.self) }

  func bitmap(_ name: String) throws -> Bitmap { try Bitmap(contentsOfPNG: self[name]) }

  func json(_ name: String) throws -> JSONValue { try JSONValue(parsing: text(name)) }

  @discardableResult
  func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
    try Data(bytes).write(to: URL(filePath: self[name]))
    return self[name]
  }

  @discardableResult
  func write(_ text: String, to name: String) throws -> String { try write(text.utf8, to: name) }
}
