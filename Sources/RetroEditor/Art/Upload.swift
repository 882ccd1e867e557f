import RetroExport
import RetroPlatform

extension Limits {
  /// The bytes of one file that the page adds, and of all those that are not saved yet.
  package static let uploadBytes: Int = 15 << 20
  static let unsavedArtBytes: Int = 256 << 20
}

/// A file that the page sends: one line of JSON, and then the file's bytes.
package struct Upload {
  private struct Heading: Decodable {
    let name: String
    let isRestored: Bool?
  }

  /// A plain file name: it has no folder, is not hidden, and needs no escapes in a document.
  package let name: String
  /// Whether the file comes back from the browser's storage, with a document that already uses its name.
  let isRestored: Bool
  package let bytes: [UInt8]

  package init(body: [UInt8]) throws {
    let end: Int = body.firstIndex(of: 0x0A) ?? body.count
    let heading: Heading = try JSONDecoder().decode(Heading.self, from: Data(body[..<end]))
    name = Self.plainName(from: heading.name)
    isRestored = heading.isRestored ?? false
    bytes = Array(body[end...].dropFirst())
    guard ArtKind(of: FilePath(name)) != nil else {
      let suffixes: String = ArtKind.allCases.flatMap(\.suffixes).map { "." + $0 }.joined(separator: " ")
      throw RetroBarError("\(name.quoted) is not a picture, a font or a palette; the editor takes \(suffixes)")
    }
    guard bytes.count <= Limits.uploadBytes else {
      throw RetroBarError(
        "\(name.quoted) is past the limit of \(Limits.uploadBytes >> 20) MiB; copy it to the document's folder instead")
    }
  }

  /// The end of a long name is kept, because it holds the suffix. 60 scalars fit any file system's 255 bytes.
  private static func plainName(from given: String) -> String {
    let scalars: [Unicode.Scalar] = FilePath(given).name.unicodeScalars.suffix(60).map { scalar in
      let isLetter: Bool = scalar.properties.isAlphabetic || scalar.properties.generalCategory == .nonspacingMark
      return isLetter || "0123456789 .-_@+()".unicodeScalars.contains(scalar) ? scalar : "_"
    }
    return String(String.UnicodeScalarView(scalars.drop { ". -".unicodeScalars.contains($0) }))
  }
}
