import RetroImages

extension Scene {
  /// Up to 256 opaque colours.
  public struct Palette: Hashable, Sendable {
    private static let builtIn: KeyValuePairs<String, [UInt32]> = [
      "1-bit": [0x000000, 0xFFFFFF],
      "gameboy": [0x0F380F, 0x306230, 0x8BAC0F, 0x9BBC0F],
      "cga": [0x000000, 0x55FFFF, 0xFF55FF, 0xFFFFFF],
      "ega": [
        0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA,
        0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
      ],
      "pico-8": [
        0x000000, 0x1D2B53, 0x7E2553, 0x008751, 0xAB5236, 0x5F574F, 0xC2C3C7, 0xFFF1E8,
        0xFF004D, 0xFFA300, 0xFFEC27, 0x00E436, 0x29ADFF, 0x83769C, 0xFF77A8, 0xFFCCAA,
      ],
    ]

    package let table: ColorTable
    private var name: String?
    private(set) var path: String?

    package static var names: [String] { builtIn.map(\.key) }

    /// Creates a palette. In an indexed file, each colour's index is its position in `colors`, counting
    /// repeated and clear entries.
    public init(_ colors: [Color]) throws {
      table = try ColorTable(
        palette: colors.map { color -> UInt32 in
          guard color.alpha != 0 else { return 0 }
          try color.validate()
          guard color.alpha == 1 else {
            throw RetroBarError("\(color.css) is translucent, but a palette's colours are opaque")
          }
          return [color.blue, color.green, color.red].reduce(0xFF) { $0 << 8 | UInt32(($1 * 255).rounded()) }
        })
    }

    /// Creates `1-bit`, `gameboy`, `cga`, `ega` or `pico-8`.
    public init(named name: String) throws {
      let (key, colors) = try Self.builtIn.element(named: name, "palette", by: \.key)
      table = try ColorTable(palette: colors.map(ColorTable.word))
      self.name = key
    }

    /// Reads a `.gpl`, `.hex`, JASC `.pal` or Paint.NET `.txt` file, or the colours of a `.png` file.
    public init(contentsOfFile path: String) throws {
      let file = FilePath(path)
      let format = PaletteText(rawValue: file.suffix.normalized)
      guard format != nil || file.suffix.normalized == "png" else {
        throw RetroBarError("\(path.quoted) is not a \(PaletteText.extensions) file")
      }
      let bytes = try file.read(limit: format == nil ? Limits.imageFileBytes : Limits.documentBytes)
      table = try reportingErrors(in: path.quoted) {
        try format.map { try ColorTable(palette: $0.colors(in: bytes)) } ?? ColorTable(swatch: Bitmap(png: bytes))
      }
      self.path = file.absolute.string
    }

    /// Creates a built-in palette by name, or reads one from a path relative to `folder`.
    package init(nameOrPath text: String, folder: FilePath = FilePath(".")) throws {
      self = try text.contains(".") ? Palette(contentsOfFile: folder.appending(text).string) : Palette(named: text)
    }

    static var codec: Codec<Palette> {
      let list = Codec.color.list(count: 1...Limits.paletteColors).converted(Palette.init) { palette in
        palette.table.entries.map { $0 == 0 ? Color.clear : Color(hex: $0.byteSwapped >> 8) }
      }
      let text = Codec<Palette>(
        schema: [
          "anyOf": [
            ["enum": .strings(names)],
            ["type": "string", "format": "palette-file", "pattern": #"\.(gpl|hex|pal|txt|png|GPL|HEX|PAL|TXT|PNG)$"#],
          ]
        ],
        read: { field in
          let name: String = field.string ?? ""
          let palette = try field.locating {
            try Palette(nameOrPath: field.document.substitutes[name] ?? name, folder: field.document.folder)
          }
          if let path = palette.path { field.document.origin.files.append(path) }
          return palette
        },
        write: { .string($0.name ?? $0.path ?? "") })
      return list.or(text, when: { $0.string != nil }, fits: { $0.name != nil || $0.path != nil })
    }
  }
}
