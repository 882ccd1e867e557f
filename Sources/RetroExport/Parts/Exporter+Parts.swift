import RetroProgressBar

extension Exporter {
  /// Writes `under.png`, `fill.png` and `over.png`, which stack to the full bar, for a bar that resizes at run time.
  ///
  /// Beside each goes a one-frame JSON atlas with its nine-slice insets, for PixiJS and Phaser.
  ///
  /// - Parameters:
  ///   - folder: Where the files go. It is created if need be.
  ///   - name: What the frames in the atlases are named after.
  ///   - time: The time that the parts show.
  ///   - includingNinePatches: Whether Android's `.9.png` files are written too.
  public func writeParts(to folder: String, name: String = "bar", time: Double = 0, includingNinePatches: Bool = false)
    throws
  {
    guard !scene.isIndeterminate else {
      throw RetroBarError("an indeterminate bar has no fill to cut out; export a sheet of its phases")
    }
    try FilePath(folder).checkIsFolderName(advice: "name a folder")
    try Atlas.checkName(name)
    var composition = try scene.composition(value: 1, time: time)
    let parts = composition.drawing.parts(
      comparedWith: try [0, 0.5].map { try scene.composition(value: $0, time: time).drawing })
    let bitmaps = try [parts.under, parts.changing, parts.over].map { drawing in
      composition.drawing = drawing
      return try Compositor().bitmap(of: composition)
    }
    let slice = NineSlice(of: bitmaps, scene: scene)
    try Staging.commit(to: FilePath(folder), creatingIt: true, sparing: scene.inputFiles) { staging in
      for (part, var bitmap) in zip(["under", "fill", "over"], bitmaps) {
        bitmap.bleedColorIntoClearPixels()
        try staging.add(bitmap.png(compression: compression, jobs: jobs), named: "\(part).png")
        let page = Atlas.Page(stem: part, image: "\(part).png", width: bitmap.width, height: bitmap.height)
        let atlas: JSON = [
          "frames": ["\(name)_\(part)": JSON.frame(bitmap.bounds).adding(slice.json(scale: scene.scale))],
          "meta": .meta(of: page, scale: scene.scale),
        ]
        try staging.add(Array(atlas.text.utf8), named: "\(part).json")
        if includingNinePatches {
          try staging.add(slice.ninePatch(of: bitmap).png(compression: compression), named: "\(part).9.png")
        }
      }
      try onProgress(1, 1)
    }
    if scene.shownContents.contains(where: { $0 is LabelLayer }) {
      onNotice("the parts hold the label as it is at 100%; hide it here, and draw the text in your engine")
    } else if !slice.stretchesEvenly {
      onNotice("this bar has a pattern along its length, which stretching will distort; export it at its final length")
    }
  }
}
