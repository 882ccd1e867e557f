import RetroProgressBar

extension SheetFormat {
  /// Sparrow's XML, which Starling, Phaser and HaxeFlixel load.
  public static let sparrow: SheetFormat = SheetFormat(
    name: "sparrow", suffix: "xml", isLoadedByURL: true, isAtlas: isTextureAtlas
  ) { atlas, staging in
    try staging.addText(named: atlas.stem + ".xml") { emit in
      try emit(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TextureAtlas imagePath=\"\(atlas.pages[0].image.markupEscaped)\">\n"
      )
      for frame in atlas.frames.indices {
        let cell = atlas.rect(of: frame)
        try emit("  <SubTexture name=\"\(atlas.name(of: frame).markupEscaped)\" ")
        try emit("x=\"\(cell.x)\" y=\"\(cell.y)\" width=\"\(cell.width)\" height=\"\(cell.height)\"/>\n")
      }
      try emit("</TextureAtlas>\n")
    }
  }
}

private func isTextureAtlas(_ file: FilePath, image: String) -> Bool {
  file.isText(
    containing: ["<TextureAtlas imagePath=\"\(image.markupEscaped)\">"],
    linesMatching: [
      #"<SubTexture name="*" x="*" y="*" width="*" height="*"/>"#, #"<?xml version="1.0" encoding="UTF-8"?>"#,
      #"<TextureAtlas imagePath="*">"#, "</TextureAtlas>",
    ])
}
