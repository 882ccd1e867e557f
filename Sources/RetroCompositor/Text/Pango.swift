import RetroLayers

/// The library that chooses fallback fonts, shapes and orders text.
typealias Pango = OptionalLibrary

extension OptionalLibrary {
  private static let pango: Pango = Pango(
    "Pango", file: "libpangocairo-1.0", version: 0, variable: "RETROBAR_PANGO", debian: "libpangocairo-1.0-0",
    homebrew: "pango")

  static func pango(neededFor scalar: Unicode.Scalar) throws -> Pango {
    try pango.check(neededAs: "text: \(scalar.title) needs another font or shaping, and so")
    return pango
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
}
