import RetroPlatform

extension FilePath {
  /// Whether the file looks like a scene document, even an invalid one.
  package var holdsSceneDocument: Bool {
    struct Anything: Decodable {
      init(from decoder: any Decoder) {}
    }
    guard firstBytes(4) != [0x89] + "PNG".utf8, let bytes = try? read(limit: Limits.documentBytes) else { return false }
    if let members = try? JSONDecoder.json5.decode([String: Anything].self, from: Data(bytes)) {
      return members.keys.contains { ["version", "theme", "layers"].contains($0.normalized) }
    }
    return suffix.normalized == "json"
      && String(decoding: bytes.transcodedToUTF8.bytes, as: UTF8.self).normalized.contains("version")
  }
}
