import RetroPlatform

extension FilePath {
  /// Whether this text file has the form of a generated one. It is read a line at a time, since an atlas can be huge.
  ///
  /// Line ends, indentation and a byte-order mark do not count, because version control and editors change those.
  ///
  /// - Parameters:
  ///   - phrases: Each must occur within some line.
  ///   - patterns: Every line that is not blank must match one. They are `fnmatch` patterns, where `*` is any text.
  package func isText(containing phrases: [String], linesMatching patterns: [String] = ["*"]) -> Bool {
    guard isRegularFile, let stream = fopen(string, "re") else { return false }
    defer { fclose(stream) }
    var buffer: UnsafeMutablePointer<CChar>?
    var capacity: Int = 0
    defer { free(buffer) }
    var missing: [String] = phrases
    while getline(&buffer, &capacity, stream) > 0, var line = buffer {
      line[Int(strcspn(line, "\r\n"))] = 0
      if strncmp(line, "\u{FEFF}", 3) == 0 { line += 3 }
      line += Int(strspn(line, " \t"))
      guard line.pointee == 0 || patterns.contains(where: { fnmatch($0, line, 0) == 0 }) else { return false }
      missing.removeAll { strstr(line, $0) != nil }
    }
    return missing.isEmpty
  }
}
