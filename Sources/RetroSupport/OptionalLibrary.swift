import RetroPlatform

/// A C library that is loaded when it is first needed, so that building takes none of its files.
package struct OptionalLibrary: @unchecked Sendable {
  private let name: String
  private let installCommand: String
  private let handle: UnsafeMutableRawPointer?

  /// `file` is the library's file name without its suffixes, and `variable` may name another file.
  package init(_ name: String, file: String, version: Int, variable: String, debian: String, homebrew: String) {
    #if os(macOS)
      // Homebrew's folder on Apple silicon is not one that the loader searches.
      let usual: [String] = ["", "/opt/homebrew/lib/"].map { "\($0)\(file).\(version).dylib" }
      installCommand = "brew install \(homebrew)"
    #else
      let usual: [String] = ["\(file).so.\(version)"]
      installCommand = "apt-get install \(debian)"
    #endif
    let files: [String] = ProcessInfo.processInfo.environment[variable].map { [$0] } ?? usual
    handle = files.lazy.compactMap { dlopen($0, RTLD_NOW) }.first
    self.name = name
  }

  /// Throws if the library is missing. Its name completes `need`.
  package func check(neededAs need: @autoclosure () -> String) throws {
    guard handle == nil else { return }
    throw RetroBarError("\(need()) \(name), which did not load; install it (\(installCommand))")
  }

  /// Returns a function of the library, or of one that it depends on.
  package func function<Function>(_ symbol: String, _ type: Function.Type) throws -> Function {
    guard let address = handle.flatMap({ dlsym($0, symbol) }) else {
      throw RetroBarError("this \(name) lacks \(symbol); install a newer one")
    }
    return unsafeBitCast(address, to: type)
  }
}

// The conventions of GLib, on which Pango, librsvg and gdk-pixbuf are built.
extension OptionalLibrary {
  package typealias Object = UnsafeMutableRawPointer?
  package typealias Text = UnsafePointer<CChar>
  package typealias ErrorSlot = UnsafeMutablePointer<Object>

  package func make(_ symbol: String, from object: Object) throws -> Object {
    try function(symbol, (@convention(c) (Object) -> Object).self)(object)
  }

  package func release(_ object: Object, by symbol: String = "g_object_unref") {
    try? function(symbol, (@convention(c) (Object) -> Void).self)(object)
  }

  /// Calls `body` with a place for a `GError`, and throws if it leaves one there.
  package func checked<Value>(_ describe: (_ reason: String) -> String, _ body: (ErrorSlot) throws -> Value) throws
    -> Value
  {
    var error: Object = nil
    let value: Value = try body(&error)
    guard let error else { return value }
    defer { release(error, by: "g_error_free") }
    // The message follows two 32-bit numbers.
    let message: String = String(cString: error.load(fromByteOffset: 8, as: Text.self))
    throw RetroBarError(describe(message.split(whereSeparator: \.isWhitespace).joined(separator: " ").escaped))
  }
}
