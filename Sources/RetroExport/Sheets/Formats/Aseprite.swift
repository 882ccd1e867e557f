import RetroProgressBar

extension SheetFormat {
  /// Aseprite's JSON, with a duration for each frame and a tag for each animation.
  public static let aseprite: SheetFormat = SheetFormat(
    name: "aseprite", suffix: "json", isLoadedByURL: true, isAtlas: isJSONAtlasOfSheet
  ) { atlas, staging in
    let durations = atlas.members.flatMap { member in
      (0..<member.range.count).lazy.map {
        member.sequence.ticks(after: $0 + 1, perSecond: 1000) - member.sequence.ticks(after: $0, perSecond: 1000)
      }
    }
    // Phaser looks a tag's frames up by the keys "0", "1" and so on.
    let frames = JSON.generated(count: atlas.frames.count, isObject: true) {
      (String($0), JSON.frame(atlas.rect(of: $0)).adding(["duration": .integer(durations[$0])]).compacted)
    }
    let animations = atlas.members.flatMap(\.animations)
    let tags = JSON.list(count: animations.count) {
      let name = animations[$0].name
      let range = animations[$0].range
      return [
        "name": .string(name), "from": .integer(range.lowerBound), "to": .integer(range.upperBound - 1),
        "direction": "forward",
      ]
    }
    let meta = JSON.meta(of: atlas.pages[0], scale: atlas.scale).adding(["frameTags": tags, "layers": [], "slices": []])
    try staging.addText(named: atlas.stem + ".json", JSON.object([("frames", frames), ("meta", meta)]).writeText)
  }
}
