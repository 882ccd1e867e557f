import RetroProgressBar

extension SheetFormat {
  /// A libGDX texture atlas, in the line order that old and new releases both read.
  public static let libgdx: SheetFormat = SheetFormat(name: "libgdx", allowsSeveralPages: true) { atlas in
    // The format has no escapes: it trims each line, and takes one with a colon for a field.
    for name in [atlas.name, atlas.pages[0].image] where name.utf8.contains(UInt8(ascii: ":")) || name != name.trimmed {
      throw RetroBarError("libGDX cannot read the name \(name.quoted); leave out colons, and spaces at its ends")
    }
    var pages = atlas.pages.map {
      "\n\($0.image)\nsize: \($0.width),\($0.height)\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
    }
    for animation in atlas.animations {
      for frame in atlas.frames[animation.range] {
        let cell = frame.cell.rect
        pages[frame.cell.page] += """
          \(animation.name)
            rotate: false
            xy: \(cell.x), \(cell.y)
            size: \(cell.width), \(cell.height)
            orig: \(cell.width), \(cell.height)
            offset: 0, 0
            index: \(frame.number)

          """
      }
    }
    return [(atlas.stem + ".atlas", pages.joined())]
  }
}
