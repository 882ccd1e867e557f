import RetroProgressBar

/// The nine-slice layout of a bar's parts: the centre may be stretched while the corners keep their size.
struct NineSlice {
  let center: PixelRect
  /// Whether the centre is uniform along the bar, so that stretching does not distort it.
  let stretchesEvenly: Bool
  private let size: PixelRect

  init(of parts: [Bitmap], scene: Scene) {
    size = parts[0].bounds
    let isVertical = scene.direction.isVertical
    let (length, thickness) = isVertical ? (size.height, size.width) : (size.width, size.height)
    func matchesMiddle(_ position: Int) -> Bool {
      parts.allSatisfy { part in
        (0..<thickness).allSatisfy { across in
          isVertical
            ? part[across, position].distance(to: part[across, length / 2]) <= 1
            : part[position, across].distance(to: part[length / 2, across]) <= 1
        }
      }
    }
    let start = ((0..<length / 2).last { !matchesMiddle($0) } ?? -1) + 1
    let end = (length / 2..<length).first { !matchesMiddle($0) } ?? length
    let pixelsInPoint = scene.scale * Double(scene.zoom)
    let margin = scene.margin
    let rim = max(scene.cornerRadius ?? .infinity, scene.borderWidth / 2 + scene.trackInset)
    func inside(_ side: Int, margins: (Double, Double)) -> Range<Int> {
      let before = Int(margins.0 * pixelsInPoint)
      let after = Int(margins.1 * pixelsInPoint)
      let corner = min(
        Int(min(rim * pixelsInPoint, Double(min(length, thickness))).rounded(.up)), (side - before - after - 1) / 2)
      return min(before + corner, side - 1)..<max(side - after - corner, min(before + corner, side - 1) + 1)
    }
    var columns = inside(size.width, margins: (margin.left, margin.right))
    var rows = inside(size.height, margins: (margin.top, margin.bottom))
    let straight = isVertical ? rows : columns
    let even = (start..<end).clamped(to: isVertical ? rows : columns)
    stretchesEvenly = !even.isEmpty && end - start >= min(length / 4, straight.count)
    if stretchesEvenly, isVertical { rows = even } else if stretchesEvenly { columns = even }
    center = PixelRect(x: columns.lowerBound, y: rows.lowerBound, width: columns.count, height: rows.count)
  }

  /// The insets as each engine wants them: PixiJS in points, and Phaser in pixels.
  func json(scale: Double) -> JSON {
    func points(_ pixels: Int) -> JSON { .number(Double(pixels) / scale) }
    let borders: JSON = [
      "left": points(center.x), "top": points(center.y), "right": points(size.width - center.maxX),
      "bottom": points(size.height - center.maxY),
    ]
    return ["borders": borders, "scale9Borders": .rect(center)]
  }

  /// Returns the part as an Android nine-patch, with a one-pixel border in which opaque black marks the
  /// stretchable area.
  func ninePatch(of part: Bitmap) throws -> Bitmap {
    var patch = try Bitmap(width: part.width + 2, height: part.height + 2)
    patch.paste(part, x: 1, y: 1)
    let mark = Bitmap.Pixel(red: 0, green: 0, blue: 0)
    for x in center.x..<center.maxX { patch[x + 1, 0] = mark }
    for y in center.y..<center.maxY { patch[0, y + 1] = mark }
    // The whole picture is marked as the content area. Otherwise Android pads a view by the insets.
    for x in 0..<part.width { patch[x + 1, part.height + 1] = mark }
    for y in 0..<part.height { patch[part.width + 1, y + 1] = mark }
    return patch
  }
}
