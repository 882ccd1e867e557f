import RetroProgressBar

extension SheetFormat {
  /// A libGDX texture atlas, in the line order that old and new releases both read.
  public static let libgdx: SheetFormat = SheetFormat(
    name: "libgdx", suffix: "atlas", allowsSeveralPages: true, isAtlas: isTextureAtlas
  ) { atlas, staging in
    // The format has no escapes. The loader trims each line, and treats a line with a colon as a field.
    for name in atlas.members.map(\.name) + [atlas.pages[0].image]
    where name.utf8.contains(UInt8(ascii: ":")) || name != name.trimmed {
      throw RetroBarError("libGDX cannot read the name \(name.quoted); leave out colons, and spaces at its ends")
    }
    try staging.addText(named: atlas.stem + ".atlas") { emit in
      for (page, frames) in zip(atlas.pages, atlas.framesByPage) {
        try emit(
          "\n\(page.image)\nsize: \(page.width),\(page.height)\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
        )
        for frame in frames {
          let cell = atlas.rect(of: frame)
          try emit(
            """
            \(atlas.animation(of: frame).name)
              rotate: false
              xy: \(cell.x), \(cell.y)
              size: \(cell.width), \(cell.height)
              orig: \(cell.width), \(cell.height)
              offset: 0, 0
              index: \(atlas.frames[frame].number)

            """)
        }
      }
    }
  }
}

private func isTextureAtlas(_ file: FilePath, image: String) -> Bool {
  // Any line could be a frame's name, so the file is recognised only by the fields that every release writes.
  file.isText(containing: [image, "format: RGBA8888", "filter: Linear,Linear", "repeat: none", "offset: 0, 0"])
}
