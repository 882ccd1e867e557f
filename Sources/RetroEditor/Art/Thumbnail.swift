import RetroExport
import RetroPlatform

/// A picture, a font or a palette as the compositor draws it. The page never gets the file itself.
struct Thumbnail {
  /// A picture with no more colours and levels of opacity than these is taken for pixel art.
  private static let mostColors: Int = 64
  private static let mostOpacities: Int = 4

  private let bitmap: Bitmap
  /// The natural size: a picture's own pixels.
  private let size: Size
  private let isPixelArt: Bool

  /// Draws the file with at most `side` pixels a side. Throws if a document could not use it.
  init(of file: FilePath, side: Double) throws {
    var scene: Scene = try Self.scene(showing: file)
    size = scene.size
    let fitting: Double = side.clamped(to: 1...2048) / max(size.width, size.height)
    let isRaster: Bool = ArtKind(of: file) == .picture && file.suffix.lowercased() != "svg"
    // The page enlarges a small picture itself, without smoothing. A very thin picture still needs one pixel.
    scene.scale = max(isRaster ? min(fitting, 1) : fitting, 1 / min(size.width, size.height))
    bitmap = try scene.bitmap(value: 1)
    isPixelArt = isRaster && Self.hasFewColors(bitmap)
  }

  var json: JSON {
    get throws {
      [
        "size": [.number(size.width), .number(size.height)], "isPixelArt": .boolean(isPixelArt),
        "png": .string(Data(try bitmap.png()).base64EncodedString()),
      ]
    }
  }

  private static func scene(showing file: FilePath) throws -> Scene {
    switch ArtKind(of: file) {
    case .picture, nil:
      var image: ImageLayer = try ImageLayer(contentsOfFile: file.string)
      let width: Double = Double(image.source?.bounds.width ?? 1)
      let height: Double = Double(image.source?.bounds.height ?? 1)
      // With a crop, a nine-patch is drawn whole, with its marks.
      image.crop = Rect(x: 0, y: 0, width: width, height: height)
      return Scene(width: width, height: height).layers { image }
    case .font:
      let font: Font = Font(file: try Font.File(contentsOfFile: file.string), size: 24)
      return Scene(width: 96, height: 48).layers { LabelLayer("0123", font: font, shrinks: true) }
    case .palette:
      let words: [UInt32] = try Scene.Palette(contentsOfFile: file.string).table.entries
      let columns: Int = Int(Double(words.count).squareRoot().rounded(.up))
      var scene: Scene = Scene(width: Double(columns), height: Double((words.count + columns - 1) / columns))
      scene.snapsToPixels = true
      scene.layers = words.enumerated().map { index, word in
        ColorLayer(word == 0 ? Color.clear : Color(hex: word.byteSwapped >> 8))
          .frame(x: Double(index % columns), y: Double(index / columns), width: 1, height: 1)
      }
      return scene
    }
  }

  private static func hasFewColors(_ bitmap: Bitmap) -> Bool {
    var colors: Set<UInt32> = []
    var opacities: Set<UInt32> = []
    return bitmap.bytes.withUnsafeBytes { bytes in
      bytes.bindMemory(to: UInt32.self).allSatisfy { color in
        colors.insert(color)
        opacities.insert(color.littleEndian >> 24)
        return colors.count <= mostColors && opacities.count <= mostOpacities
      }
    }
  }
}
