import RetroProgressBar
import RetroRigs

extension Exporter {
  private static let partNames: [String] = ["under", "fill", "over"]

  /// Writes `under.png`, `fill.png` and `over.png`, which stack to the full bar, for a bar that resizes at run time.
  ///
  /// Beside each goes a one-frame JSON atlas with its nine-slice insets, for PixiJS and Phaser, and the track's rectangle.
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
    let moments = [0, 0.25, 0.5, 0.75, 1].map { Moment(value: $0, time: time) }
    let compositions = try moments.map(scene.composition(at:))
    let stack = try PartStack(compositions, renderer: renderer)
    let bitmaps = [stack.under, stack.fill, stack.over]
    let slice = NineSlice(of: bitmaps, scene: scene)
    let track = try trackInPixels()
    let motionWarnings = try motionWarnings(at: time)
    try Staging.commit(to: FilePath(folder), creatingIt: true, sparing: scene.inputFiles, replacing: Self.isPart) {
      staging in
      for (part, var bitmap) in zip(Self.partNames, bitmaps) {
        bitmap.bleedColorIntoClearPixels()
        try staging.add(bitmap.png(compression: compression, jobs: jobs), named: "\(part).png")
        let page = Atlas.Page(stem: part, image: "\(part).png", width: bitmap.width, height: bitmap.height)
        let atlas: JSON = [
          "frames": ["\(name)_\(part)": JSON.frame(bitmap.bounds).adding(slice.json(scale: scene.scale))],
          "meta": JSON.meta(of: page, scale: scene.scale).adding(["track": track]),
        ]
        try staging.add(Array(atlas.text.utf8), named: "\(part).json")
        if includingNinePatches {
          try staging.add(slice.ninePatch(of: bitmap).png(compression: compression), named: "\(part).9.png")
        }
      }
      try onProgress(1, 1)
    }
    for notice in scene.warnings(at: moments) + motionWarnings
      + stretchWarnings(of: stack, slice: slice, compositions: compositions)
    {
      onNotice(notice)
    }
    reportLeftovers(in: FilePath(folder)) {
      !includingNinePatches && ["under.9.png", "fill.9.png", "over.9.png"].contains($0)
    }
  }

  /// Whether an earlier export of parts wrote the file.
  private static func isPart(_ file: FilePath) -> Bool {
    guard file.suffix == "png" else { return file.isJSONAtlas(containing: "\"scale9Borders\"") }
    // A part's PNG looks like any still image, so it counts only if its atlas or all the other parts exist too.
    let atlas: FilePath = file.folder.appending(file.name.prefix { $0 != "." } + ".json")
    let isInSet: Bool = isPart(atlas) || partNames.allSatisfy { file.folder.appending($0 + ".png").exists }
    return isInSet && PNGEncoder.isAuthor(of: file)
  }

  /// The track's rectangle in pixels. A margin or a border makes it smaller than the pictures.
  private func trackInPixels() throws -> JSON {
    let bar: ResolvedBar = try ResolvedBar(scene)
    let frame: Rect = bar.inPicture(bar.track)
    func pixels(_ points: Double) -> JSON {
      .written((points * scene.scale * Double(scene.zoom)).brief)
    }
    return ["x": pixels(frame.x), "y": pixels(frame.y), "w": pixels(frame.width), "h": pixels(frame.height)]
  }

  /// Returns warnings about layers that depend on the time or on a named value, which the parts cannot reproduce.
  private func motionWarnings(at time: Double) throws -> [String] {
    let survey = try Survey(of: scene)
    var lines: [String] = []
    if let layer = survey.movingLayer {
      lines.append("\(layer) moves, and the parts hold it as it is at \(time.brief) s; export a rig to keep its motion")
    }
    if let (layer, value) = survey.layerOfNamedValue {
      lines.append("\(layer) shows \(value.quoted), which the parts cannot follow; export a rig to keep it")
    }
    return lines
  }

  /// Returns warnings about features of the bar that three stretched pictures cannot reproduce.
  private func stretchWarnings(of stack: PartStack, slice: NineSlice, compositions: [Composition]) -> [String] {
    let texts = Set(compositions.map { $0.drawing.textRuns.map(\.string) })
    var lines: [String] = []
    if let key = scene.keyFollowingValue {
      lines.append(
        "\(key) changes with the value, which three pictures cannot hold; export a sheet, or tint the fill in your engine"
      )
    }
    if texts.count > 1 {
      lines.append(
        "the parts hold the label as it is at 0% and at 100%; hide it here, and draw the text in your engine")
    } else if texts != [[]] {
      lines.append(
        "the parts hold a label, which stretching will distort; export the bar at its final length, or draw the text in your engine"
      )
    } else if !slice.stretchesEvenly {
      lines.append(
        "this bar has a pattern along its length, which stretching will distort; export it at its final length")
    }
    if stack.misses.count > 0 {
      let cause =
        stack.misses.areOnEdges
        ? "the fill shares soft edges with the track, and stacking makes those heavier; add a border or a trackInset"
        : "the full bar replaces translucent pixels of the empty one, and a picture on top can only add; fade the stack in your engine"
      lines.append(
        "stacked, the parts differ from the full bar in \(stack.misses.count) pixels: \(cause), or export a sheet")
    }
    return lines
  }
}
