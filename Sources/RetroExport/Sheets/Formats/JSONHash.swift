import RetroProgressBar

extension SheetFormat {
  /// TexturePacker's JSON hash, which both PixiJS and Phaser load.
  public static let json: SheetFormat = SheetFormat(
    name: "json", suffix: "json", allowsSeveralPages: true, isLoadedByURL: true,
    isAtlas: isJSONAtlasOfSheet
  ) { atlas, staging in
    let framesByPage = atlas.framesByPage
    for (index, (page, own)) in zip(atlas.pages, framesByPage).enumerated() {
      let frames = JSON.generated(count: own.count, isObject: true) {
        (atlas.name(of: own[$0]), JSON.frame(atlas.rect(of: own[$0])).compacted)
      }
      var root: JSON = ["frames": frames]
      var meta: JSON = .meta(of: page, scale: atlas.scale)
      if index == 0 { root = root.adding(["animations": atlas.frameNamesByAnimation]) }
      if index == 0, atlas.pages.count > 1 {
        // PixiJS follows the links to the other pages' files; Phaser reads every page from this one.
        meta = meta.adding(["related_multi_packs": .strings(atlas.pages.dropFirst().map { $0.stem + ".json" })])
        root = root.adding(["textures": .array(zip(atlas.pages, framesByPage).map(atlas.texture))])
      }
      try staging.addText(named: page.stem + ".json", root.adding(["meta": meta.adding(atlas.frameRates)]).writeText)
    }
  }
}

/// Whether the file is a sheet's atlas in either JSON format, so that one format can replace the other.
func isJSONAtlasOfSheet(_ file: FilePath, image: String) -> Bool {
  file.isJSONAtlas(containing: "\"frameRate") || file.isJSONAtlas(containing: "\"frameTags\"")
}

extension FilePath {
  /// Whether this is one of our JSON atlases, for the picture that shares its stem.
  func isJSONAtlas(containing phrase: String) -> Bool {
    let image: String = String(JSON.string(stem + ".").line.dropLast())
    return isText(containing: ["\"app\": \"RetroProgressBar\"", "\"image\": " + image, phrase])
  }
}

extension Atlas {
  /// The frame names of each animation: one animation with all of a scene's frames, and one for each value's loop.
  fileprivate var frameNamesByAnimation: JSON {
    let all = members.flatMap { member in
      [(member.name, member.range)] + member.loops.map { ($0.name, $0.range) }
    }
    return .generated(count: all.count, isObject: true) { index in
      (all[index].0, .list(count: all[index].1.count) { .string(name(of: all[index].1.lowerBound + $0)) })
    }
  }

  /// The format has no field for frame rates, so they go into `meta`, which loaders pass on to the game.
  fileprivate var frameRates: JSON {
    members.count == 1
      ? ["frameRate": .number(members[0].sequence.framesPerSecond)]
      : ["frameRates": .object(members.map { ($0.name, .number($0.sequence.framesPerSecond)) })]
  }

  fileprivate func texture(for page: Page, frames: [Int]) -> JSON {
    let list = JSON.list(count: frames.count) {
      JSON.object([("filename", .string(name(of: frames[$0])))]).adding(.frame(rect(of: frames[$0]))).compacted
    }
    return JSON.meta(of: page, scale: scale).adding(["frames": list])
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
