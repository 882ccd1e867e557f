import RetroProgressBar

/// How a sprite sheet is laid out and described.
public struct SheetOptions: Sendable {
  /// The consumer that the atlas is written for.
  public var format: SheetFormat
  /// The base name of a single scene's frames and animations, or nil for the file's stem.
  public var name: String?
  /// The cells in a row, or nil for a page that is nearly square.
  public var columns: Int?
  /// The transparent pixels between cells, or nil for the format's default.
  public var padding: Int?
  /// How far each cell's edge pixels are repeated outwards, or nil for the format's default.
  public var extrusion: Int?
  /// The longest side of a page, in pixels. The default is 4096, or 32,767 for a filmstrip, which is not a GPU texture.
  public var maximumSize: Int {
    get { chosenSize ?? (format.arrangement == .bareStrip ? Limits.side : 4096) }
    set { chosenSize = newValue }
  }
  private var chosenSize: Int?
  /// Whether a page's sides are rounded up to powers of two.
  public var isPowerOfTwo: Bool = false
  /// The scales to write, in place of the scene's own. With several, all but scale 1 get a suffix such as `@2x`.
  public var scales: [Double] = []

  /// Creates the options that suit `format`.
  public init(format: SheetFormat = .json) {
    self.format = format
  }
}

extension Setting {
  static var maximumSize: String { named("maximumSize", flag: "--max-size") }
  static var jsonFormat: String { named("the json format", flag: "--for json") }
}

/// A sprite sheet format: the layouts that its loader supports, and how its atlas is written.
public struct SheetFormat: Sendable {
  enum Arrangement {
    /// A grid in which equal frames share a cell.
    case grid
    /// For an animation, one column with a cell for each frame if that fits a page; otherwise a grid.
    case stripIfItFits
    /// One column with a cell for each frame, and nothing between them.
    case bareStrip
  }

  /// The name that `--for` takes.
  public let name: String
  /// The extension of its atlas, if it has one.
  var suffix: String?
  var arrangement: Arrangement = .grid
  var allowsSeveralPages: Bool = false
  /// Whether the format's loaders treat the picture's name as a URL.
  var isLoadedByURL: Bool = false
  /// Whether a file is an atlas that this format wrote, in any release, for the picture of the given name.
  var isAtlas: @Sendable (FilePath, _ image: String) -> Bool = { _, _ in false }
  /// Adds the atlas files.
  let write: @Sendable (Atlas, Staging) throws -> Void

  /// Every format.
  public static let all: [SheetFormat] = [
    .json,
    .aseprite,
    .css,
    .godot,
    .libgdx,
    .sparrow,
    .filmstrip,
  ]
}
