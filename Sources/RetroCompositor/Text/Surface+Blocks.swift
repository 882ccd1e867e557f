import RetroLayers
import RetroPlatform

extension Surface {
  /// Writes the coverage of text made of pixel-aligned blocks. The result matches Cairo's, without its edge sorting.
  ///
  /// The surface must be clear. Returns false, and writes nothing, for any other drawing.
  func coverWithBlocks(of drawing: Drawing, in viewport: Viewport) throws -> Bool {
    guard format == .alpha, case .text(let run) = drawing.content, run.part != .hollowOutline, run.rotation == 0,
      run.color.alpha == 1
    else { return false }
    let text = try PlacedText(run, in: viewport)
    guard !text.layout.blocks.isEmpty, text.scale == viewport.scale else { return false }
    func pixels(_ points: Double) -> Int { Int((points * text.scale).rounded()) }
    let left = pixels(text.start.x)
    let baseline = pixels(text.start.y)
    let outlineWidth = run.part == .outline ? pixels(text.outlineWidth) : 0
    for block in text.layout.blocks {
      let area = PixelRect(x: left + block.x, y: baseline + block.y, width: block.width, height: block.height)
        .grown(by: outlineWidth).intersection(rect)
      for y in area.y..<area.maxY { memset(address(x: area.x, y: y), 255, area.width) }
    }
    return true
  }
}
