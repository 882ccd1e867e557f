extension Font {
  /// The contents of a TrueType, OpenType, WOFF, BDF or PCF file, read once. Two are equal if their
  /// paths and contents are.
  public final class File: Hashable, Sendable {
    /// The absolute path that the file was read from.
    public let path: String
    /// The file's bytes. They never change or move, so every face that is opened from the file can read them in place.
    nonisolated(unsafe) package let bytes: UnsafeBufferPointer<UInt8>
    /// A hash of the bytes, used for equality, so that a live bar which reads the same font again keeps only one copy.
    private let digest: Int

    /// Reads a font file of up to 64 MiB.
    public init(contentsOfFile path: String) throws {
      var contents = try FilePath(path).read(limit: Limits.fontFileBytes)
      // BDF files are text, so an editor may have added a byte-order mark.
      if contents.starts(with: "\u{FEFF}".utf8) { contents.removeFirst(3) }
      guard let length = Self.statedLength(of: contents) else {
        throw RetroBarError("\(path.quoted) is not a TrueType, OpenType, WOFF, BDF or PCF font; choose one that is")
      }
      guard length <= contents.count else {
        throw RetroBarError("\(path.quoted) is cut short; copy or download it again")
      }
      self.path = FilePath(path).absolute.string
      var hasher = Hasher()
      contents.withUnsafeBytes { hasher.combine(bytes: $0) }
      digest = hasher.finalize()
      let copy = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: contents.count)
      _ = copy.initialize(from: contents)
      bytes = UnsafeBufferPointer(copy)
    }

    deinit { bytes.deallocate() }

    /// Returns the length that the file's headers imply, or nil for an unknown format. This detects truncated files,
    /// for which FreeType would skip the missing tables and draw nothing.
    private static func statedLength(of bytes: [UInt8]) -> Int? {
      func number(at offset: Int, count: Int = 4) -> Int {
        bytes.dropFirst(offset).prefix(count).reduce(0) { $0 << 8 | Int($1) }
      }
      let tag = String(decoding: bytes.prefix(4), as: UTF8.self)
      if bytes.starts(with: "STARTFONT".utf8) {
        let lastWords = bytes.suffix(256).split { $0 <= UInt8(ascii: " ") }
        return lastWords.contains { $0.elementsEqual("ENDFONT".utf8) } ? bytes.count : .max
      }
      // PCF, which is mostly found compressed by gzip. FreeType notices if it is cut off.
      if tag == "\u{1}fcp" || bytes.starts(with: [0x1F, 0x8B]) { return bytes.count }
      if tag == "wOFF" || tag == "wOF2" { return max(number(at: 8), 44) }
      guard ["\0\u{1}\0\0", "OTTO", "true", "ttcf"].contains(tag) else { return nil }
      let font = tag == "ttcf" ? number(at: 12) : 0
      let tables = (0..<number(at: font + 4, count: 2)).map { font + 12 + 16 * $0 }
      return tables.map { max($0 + 16, number(at: $0 + 8) + number(at: $0 + 12)) }.max() ?? .max
    }

    public static func == (first: File, second: File) -> Bool {
      first.digest == second.digest && first.path == second.path
    }

    public func hash(into hasher: inout Hasher) { hasher.combine(digest) }
  }
}
