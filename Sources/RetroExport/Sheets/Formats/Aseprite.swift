import RetroProgressBar

extension SheetFormat {
  /// Aseprite's JSON, with a duration for each frame and a tag for each animation.
  public static let aseprite: SheetFormat = SheetFormat(name: "aseprite") { atlas in
    // Phaser looks a tag's frames up by the keys "0", "1" and so on.
    let frames: JSON.Members = atlas.frames.enumerated().map { index, frame in
      let duration =
        atlas.sequence.ticks(after: index + 1, perSecond: 1000) - atlas.sequence.ticks(after: index, perSecond: 1000)
      return (String(index), JSON.frame(frame.cell.rect).adding(["duration": .integer(duration)]).compacted)
    }
    let tags: [JSON] = atlas.animations.map {
      [
        "name": .string($0.name), "from": .integer($0.range.lowerBound), "to": .integer($0.range.upperBound - 1),
        "direction": "forward",
      ]
    }
    let meta = JSON.meta(of: atlas.pages[0], scale: atlas.scale).adding([
      "frameTags": .array(tags), "layers": [], "slices": [],
    ])
    return [(atlas.stem + ".json", JSON.object([("frames", .object(frames)), ("meta", meta)]).text)]
  }
}
