import RetroPlatform

/// A file or a stream that is being written, with errors that name it.
package struct OutputFile {
  package let descriptor: Int32
  /// The name by which messages refer to the file.
  package let title: String

  /// The number of bytes written to the file so far.
  package var length: Int { Int(lseek(descriptor, 0, SEEK_CUR)) }

  package static let standardOutput: OutputFile = OutputFile(descriptor: 1, title: "standard output")
  package static let standardError: OutputFile = OutputFile(descriptor: 2, title: "standard error")

  package func append(_ text: String) throws {
    try append(Array(text.utf8))
  }

  package func append(_ bytes: [UInt8]) throws {
    try bytes.withUnsafeBytes { try writeAll($0, to: title) { write(descriptor, $0.baseAddress, $0.count) } }
  }

  package func overwrite(_ bytes: [UInt8], at offset: Int) throws {
    try bytes.withUnsafeBytes { whole in
      try writeAll(whole, to: title) {
        pwrite(descriptor, $0.baseAddress, $0.count, off_t(offset + whole.count - $0.count))
      }
    }
  }
}

/// Calls `send` with what is left of `bytes` until it has taken them all.
package func writeAll(_ bytes: UnsafeRawBufferPointer, to title: String, using send: (UnsafeRawBufferPointer) -> Int)
  throws
{
  var done = 0
  while done < bytes.count {
    let count = send(UnsafeRawBufferPointer(rebasing: bytes[done...]))
    guard count >= 0 || errno == EINTR else {
      throw RetroBarError.system("cannot write \(title)", advice: errno == ENOSPC ? "free some space" : nil)
    }
    done += max(count, 0)
  }
}
