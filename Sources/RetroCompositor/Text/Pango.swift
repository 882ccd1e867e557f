import RetroLayers
import RetroPlatform

/// The library that chooses fallback fonts, shapes and orders text. It is loaded when text first needs it.
final class Pango: @unchecked Sendable {
  typealias Object = UnsafeMutableRawPointer?
  typealias Text = UnsafePointer<CChar>

  #if os(macOS)
    /// Homebrew's folder on Apple silicon is not one that the loader searches.
    private static let fileNames: [String] = [
      "libpangocairo-1.0.0.dylib", "/opt/homebrew/lib/libpangocairo-1.0.0.dylib",
    ]
    private static let installCommand: String = "brew install pango"
  #else
    private static let fileNames: [String] = ["libpangocairo-1.0.so.0"]
    private static let installCommand: String = "apt-get install libpangocairo-1.0-0"
  #endif

  private static let loaded: Pango? = {
    let names: [String] = ProcessInfo.processInfo.environment["RETROBAR_PANGO"].map { [$0] } ?? fileNames
    return names.lazy.compactMap { dlopen($0, RTLD_NOW) }.first.map(Pango.init)
  }()

  private let library: UnsafeMutableRawPointer

  private init(library: UnsafeMutableRawPointer) {
    self.library = library
  }

  static func shared(neededFor scalar: Unicode.Scalar) throws -> Pango {
    guard let loaded else {
      throw RetroBarError(
        "text: \(scalar.title) needs another font or shaping, and so Pango, which did not load; "
          + "install it (\(installCommand))")
    }
    return loaded
  }

  func make(_ name: String, from object: Object) throws -> Object {
    try function(name, (@convention(c) (Object) -> Object).self)(object)
  }

  func make(_ name: String, fromText text: String) throws -> Object {
    try function(name, (@convention(c) (Text) -> Object).self)(text)
  }

  func make(_ name: String, fromNumber number: Int32) throws -> Object {
    try function(name, (@convention(c) (Int32) -> Object).self)(number)
  }

  func set(_ name: String, of object: Object, to value: Object) throws {
    try function(name, (@convention(c) (Object, Object) -> Void).self)(object, value)
  }

  func set(_ name: String, of object: Object, toNumber value: Int32) throws {
    try function(name, (@convention(c) (Object, Int32) -> Void).self)(object, value)
  }

  func release(_ object: Object, by name: String = "g_object_unref") {
    try? function(name, (@convention(c) (Object) -> Void).self)(object)
  }

  func function<Function>(_ name: String, _ type: Function.Type) throws -> Function {
    guard let address = dlsym(library, name) else {
      throw RetroBarError("this Pango lacks \(name); install 1.44 or later")
    }
    return unsafeBitCast(address, to: type)
  }
}
