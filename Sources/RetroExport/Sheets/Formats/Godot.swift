import RetroProgressBar

extension SheetFormat {
  /// A Godot 4 `SpriteFrames` resource.
  public static let godot: SheetFormat = SheetFormat(name: "godot", allowsSeveralPages: true) { atlas in
    // Godot resolves a relative path against the resource's own folder.
    var sections = atlas.pages.enumerated().map {
      "[ext_resource type=\"Texture2D\" path=\(literal($1.image)) id=\"page_\($0)\"]"
    }
    var textures: [Atlas.Cell: String] = [:]
    for cell in atlas.frames.map(\.cell) where textures[cell] == nil {
      let id = "cell_\(textures.count)"
      textures[cell] = id
      sections.append(
        """
        [sub_resource type="AtlasTexture" id="\(id)"]
        atlas = ExtResource("page_\(cell.page)")
        region = Rect2(\(cell.rect.x), \(cell.rect.y), \(cell.rect.width), \(cell.rect.height))
        """)
    }
    let animations = atlas.animations.map { animation in
      let frames = atlas.frames[animation.range].map {
        "{\n\"duration\": 1.0,\n\"texture\": SubResource(\"\(textures[$0.cell, default: ""])\")\n}"
      }
      return """
        {
        "frames": [\(frames.joined(separator: ", "))],
        "loop": \(atlas.loops),
        "name": &\(literal(animation.name)),
        "speed": \(atlas.sequence.framesPerSecond)
        }
        """
    }
    let heading = "[gd_resource type=\"SpriteFrames\" load_steps=\(sections.count + 1) format=3]"
    let resource = "[resource]\nanimations = [\(animations.joined(separator: ", "))]\n"
    return [(atlas.stem + ".tres", ([heading] + sections + [resource]).joined(separator: "\n\n"))]
  }
}

private func literal(_ text: String) -> String {
  "\"" + text.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }.joined() + "\""
}
