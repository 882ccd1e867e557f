import RetroProgressBar

extension SheetFormat {
  /// TexturePacker's JSON hash, which both PixiJS and Phaser load.
  public static let json: SheetFormat = SheetFormat(name: "json", allowsSeveralPages: true) { atlas in
    let framesByPage = Dictionary(grouping: atlas.frames, by: \.cell.page)
    return atlas.pages.enumerated().map { index, page in
      let frames = framesByPage[index, default: []].map { (key: $0.name, value: JSON.frame($0.cell.rect).compacted) }
      var (root, meta): (JSON, JSON) = (["frames": .object(frames)], .meta(of: page, scale: atlas.scale))
      if index == 0 { root = root.adding(["animations": atlas.frameNamesByAnimation]) }
      if index == 0, atlas.pages.count > 1 {
        // PixiJS follows the links to the other pages' files; Phaser reads every page from this one.
        meta = meta.adding(["related_multi_packs": .strings(atlas.pages.dropFirst().map { $0.stem + ".json" })])
        let textures: [JSON] = atlas.pages.enumerated().map { index, page in
          let frames = framesByPage[index, default: []].map {
            JSON.object([("filename", .string($0.name))]).adding(.frame($0.cell.rect)).compacted
          }
          return JSON.meta(of: page, scale: atlas.scale).adding(["frames": .array(frames)])
        }
        root = root.adding(["textures": .array(textures)])
      }
      let rate: JSON = ["frameRate": .number(atlas.sequence.framesPerSecond)]
      return (page.stem + ".json", root.adding(["meta": meta.adding(rate)]).text)
    }
  }
}

extension Atlas {
  /// Every frame under the sheet's name, and each value's loop under its own.
  fileprivate var frameNamesByAnimation: JSON {
    let all = [Animation(name: name, range: frames.indices)] + animations.filter { $0.name != name }
    return .object(all.map { ($0.name, .strings(frames[$0.range].map(\.name))) })
  }
}

extension JSON {
  static func rect(_ rect: PixelRect) -> JSON {
    ["x": .integer(rect.x), "y": .integer(rect.y), "w": .integer(rect.width), "h": .integer(rect.height)]
  }

  /// A frame that is neither trimmed nor rotated, since loaders disagree about both.
  static func frame(_ cell: PixelRect) -> JSON {
    [
      "frame": .rect(cell), "rotated": false, "trimmed": false,
      "spriteSourceSize": .rect(PixelRect(x: 0, y: 0, width: cell.width, height: cell.height)),
      "sourceSize": ["w": .integer(cell.width), "h": .integer(cell.height)],
    ]
  }

  static func meta(of page: Atlas.Page, scale: Double) -> JSON {
    [
      "app": "RetroProgressBar", "image": .string(page.image), "format": "RGBA8888",
      "size": ["w": .integer(page.width), "h": .integer(page.height)], "scale": .string(scale.plain),
    ]
  }
}
