import RetroProgressBar

extension SheetFormat {
  /// A Godot 4 `SpriteFrames` resource.
  public static let godot: SheetFormat = SheetFormat(
    name: "godot", suffix: "tres", allowsSeveralPages: true, isAtlas: isSpriteFrames
  ) { atlas, staging in
    try staging.addText(named: atlas.stem + ".tres") { emit in
      try emit(
        "[gd_resource type=\"SpriteFrames\" load_steps=\(atlas.pages.count + atlas.cells.count + 1) format=3]\n\n")
      // Godot resolves a relative path against the resource's own folder.
      for (index, page) in atlas.pages.enumerated() {
        try emit("[ext_resource type=\"Texture2D\" path=\(literal(page.image)) id=\"page_\(index)\"]\n\n")
      }
      for (index, cell) in atlas.cells.enumerated() {
        try emit(
          "[sub_resource type=\"AtlasTexture\" id=\"cell_\(index)\"]\natlas = ExtResource(\"page_\(cell.page)\")\n")
        try emit("region = Rect2(\(cell.rect.x), \(cell.rect.y), \(cell.rect.width), \(cell.rect.height))\n\n")
      }
      try emit("[resource]\nanimations = [")
      for member in atlas.members {
        for animation in member.animations {
          try emit((animation.range.lowerBound > 0 ? ", " : "") + "{\n\"frames\": [")
          for frame in animation.range {
            try emit(frame > animation.range.lowerBound ? ", " : "")
            try emit("{\n\"duration\": 1.0,\n\"texture\": SubResource(\"cell_\(atlas.frames[frame].cell)\")\n}")
          }
          try emit("],\n\"loop\": \(member.sequence.framesInLoop != nil),\n\"name\": &\(literal(animation.name)),\n")
          try emit("\"speed\": \(member.sequence.framesPerSecond)\n}")
        }
      }
      try emit("]\n")
    }
  }
}

private func isSpriteFrames(_ file: FilePath, image: String) -> Bool {
  file.isText(
    containing: ["[ext_resource type=\"Texture2D\" path=\(literal(image)) id=\"page_0\"]"],
    linesMatching: [
      #""duration": 1.0,"#, #""texture": SubResource("cell_*")"#, "}, {", #"}\],"#, #"}\]"#, #""frames": \[{"#,
      #"\[sub_resource type="AtlasTexture" id="cell_*"]"#, #"atlas = ExtResource("page_*")"#, "region = Rect2(*)",
      #"\[gd_resource type="SpriteFrames" load_steps=* format=3]"#, #"\[ext_resource * id="page_*"]"#,
      #"\[resource]"#, #"animations = \[{"#, #""loop": *"#, #""name": *"#, #""speed": *"#,
    ])
}

private func literal(_ text: String) -> String {
  "\"" + text.unicodeScalars.map { $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0) }.joined() + "\""
}
