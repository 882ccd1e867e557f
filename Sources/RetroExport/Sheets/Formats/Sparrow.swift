import RetroProgressBar

extension SheetFormat {
  /// Sparrow's XML, which Starling, Phaser and HaxeFlixel load.
  public static let sparrow: SheetFormat = SheetFormat(name: "sparrow") { atlas in
    let textures = atlas.frames.map { frame in
      let cell = frame.cell.rect
      return
        "  <SubTexture name=\(attribute(frame.name)) x=\"\(cell.x)\" y=\"\(cell.y)\" width=\"\(cell.width)\" height=\"\(cell.height)\"/>\n"
    }
    let opening =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TextureAtlas imagePath=\(attribute(atlas.pages[0].image))>\n"
    return [(atlas.stem + ".xml", opening + textures.joined() + "</TextureAtlas>\n")]
  }
}

private func attribute(_ text: String) -> String {
  let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;"]
  return "\"" + text.unicodeScalars.map { entities[$0] ?? String($0) }.joined() + "\""
}
