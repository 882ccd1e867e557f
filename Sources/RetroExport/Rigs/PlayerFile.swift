import RetroProgressBar

/// A player as it is written beside a rig, or a rig's tables in a compiled language. Its last line holds a checksum of
/// the rest, by which any later release can tell whether it was edited.
struct PlayerFile: Sendable {
  /// The players of 1.2.0, the only release that wrote no checksum.
  private static let unmarkedChecksums: Set<UInt64> = [
    0xA5B0_9B31_EA10_3D72, 0x694C_3B18_472E_8EE5, 0x016D_9CFD_FF85_2FC1,
  ]
  /// Players that users have already hold these words, so they must not change.
  private static let mark: String = "retrobar replaces this file only while it is unedited. Checksum: "
  /// Room for the most pixels that a rig can embed.
  private static let mostBytes: Int = 512 << 20

  let name: String
  /// What starts a comment in the player's language.
  let commentPrefix: String
  /// Every command lists the formats, so a player's text is put together only when it is written.
  let makeSource: @Sendable () -> [UInt8]

  var bytes: [UInt8] {
    let source: [UInt8] = makeSource()
    return source + lastLine(after: source) + [UInt8(ascii: "\n")]
  }

  /// Whether the file is this player as some release wrote it, apart from its line ends and a byte-order mark.
  func isUnedited(at file: FilePath) -> Bool {
    guard let stored = try? file.read(limit: Self.mostBytes) else { return false }
    let text: [UInt8] = stored.trimmingPrefix("\u{FEFF}".utf8).filter { $0 != UInt8(ascii: "\r") }
    guard let end = text.dropLast().lastIndex(of: UInt8(ascii: "\n")) else { return false }
    return Self.unmarkedChecksums.contains(text.checksum)
      || text[(end + 1)...].filter { $0 != UInt8(ascii: "\n") } == lastLine(after: Array(text[...end]))
  }

  private func lastLine(after source: [UInt8]) -> [UInt8] {
    Array("\(commentPrefix) \(Self.mark)\(String(source.checksum, radix: 16))".utf8)
  }
}

extension PlayerFile {
  init(_ name: String, embedded source: @autoclosure @escaping @Sendable () -> UnsafePointer<UInt8>) {
    let prefix: String = ["lua": "--", "gd": "#"][FilePath(name).suffix] ?? "//"
    self.init(name: name, commentPrefix: prefix) { [UInt8](embedded: source()) }
  }
}
