import RetroLayers

/// An SVG file as Cairo writes it, with the fixes that viewers need in order to show what was painted.
struct CairoSVG {
  private static let opening: UInt8 = UInt8(ascii: "<")
  private static let quote: UInt8 = UInt8(ascii: "\"")

  /// The file split at each `<`, so each element runs from a tag's name to the start of the next tag.
  private var tags: [ArraySlice<UInt8>]

  init(_ bytes: [UInt8]) {
    tags = bytes.split(separator: Self.opening, omittingEmptySubsequences: false)
  }

  var bytes: [UInt8] { Array(tags.joined(separator: [Self.opening])) }

  /// Cairo numbers surfaces from a process-wide counter, so without this the same picture gives different bytes each
  /// time.
  mutating func renumberSurfaces() {
    let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
    var numbers: [ArraySlice<UInt8>: Int] = [:]
    func renumbered(_ piece: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
      let name = piece.drop { $0 == UInt8(ascii: "#") }
      guard ["surface", "image", "source-"].contains(where: { name.starts(with: $0.utf8) }),
        let start = name.firstIndex(where: digits.contains), name[start...].allSatisfy(digits.contains)
      else { return piece }
      let number = numbers[name] ?? numbers.count
      numbers[name] = number
      return piece[..<start] + String(number).utf8
    }
    tags = tags.map { tag in
      let pieces = tag.split(separator: Self.quote, omittingEmptySubsequences: false)
      return ArraySlice(pieces.map(renumbered).joined(separator: [Self.quote]))
    }
  }

  /// Asks viewers not to smooth these images when they enlarge them.
  mutating func keepHard(imagesOfSizes rects: Set<PixelRect>) {
    let sizes = Set(rects.map { "\($0.width) \($0.height)" })
    add("image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\"", to: "image") {
      sizes.contains("\($0["width", default: ""]) \($0["height", default: ""])")
    }
  }

  /// Cairo 1.16 writes `clip-rule` on the group that uses a clip, where the rule has no effect, so holes are lost.
  mutating func moveClipRulesToTheirPaths() {
    let groups = tags.compactMap { Self.attributes(of: $0, named: "g") }
    let references = Set(groups.filter { $0["clip-rule"] == "evenodd" }.compactMap { $0["clip-path"] })
    add("clip-rule=\"evenodd\"", to: "clipPath") { references.contains("url(#\($0["id", default: ""]))") }
  }

  /// By default a mask and its filter cover only the paths' bounding box, which cuts off strokes.
  mutating func widenMasks() {
    let region = "Units=\"userSpaceOnUse\" x=\"-100%\" y=\"-100%\" width=\"300%\" height=\"300%\""
    add("mask" + region, to: "mask") { $0["maskUnits"] == nil }
    // The filter's names in Cairo 1.16 and 1.18.
    let names = ["alpha", "filter-remove-color"]
    for index in tags.indices {
      guard let name = Self.attributes(of: tags[index], named: "filter")?["id"], names.contains(name) else { continue }
      tags[index] = ArraySlice("filter id=\"\(name)\" filter\(region)>\n".utf8)
    }
  }

  private mutating func add(_ attributes: String, to name: String, where applies: ([String: String]) -> Bool) {
    for index in tags.indices where Self.attributes(of: tags[index], named: name).map(applies) == true {
      tags[index] = ArraySlice("\(name) \(attributes)".utf8) + tags[index].dropFirst(name.utf8.count)
    }
  }

  /// Returns the attributes near the start of a tag, or nil if the tag has another name. Only the start is parsed,
  /// because an image's long data follows.
  private static func attributes(of tag: ArraySlice<UInt8>, named name: String) -> [String: String]? {
    guard tag.starts(with: "\(name) ".utf8) else { return nil }
    let pieces = tag.dropFirst(name.utf8.count).prefix(200).split(separator: quote, omittingEmptySubsequences: false)
      .map { String(decoding: $0, as: UTF8.self) }
    return stride(from: 1, to: pieces.count, by: 2).reduce(into: [:]) { attributes, index in
      attributes[String(pieces[index - 1].trimmed.dropLast())] = pieces[index]
    }
  }
}
