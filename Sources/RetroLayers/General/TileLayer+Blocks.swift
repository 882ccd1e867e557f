extension TileLayer {
  /// How a frame is divided into blocks, and which of them are lit.
  struct Blocks {
    let frame: Rect
    /// A block's length, and the distance from one to the next.
    let length: Double
    let pitch: Double
    /// How far right of its foot the top of a counted block lies. The blocks leave that much room, so that all are whole.
    let overhang: Double
    private let count: Int?
    private let advances: Bool
    private let gap: Double
    private let context: LayerContext

    /// Returns nil if the frame has no room for any.
    init?(of tile: TileLayer, in context: LayerContext) {
      self.context = context
      frame = context.frame
      count = tile.count
      advances = tile.advancesInBlocks
      gap = context.grid.snap(thickness: tile.gap)
      let lean: Point? = count != nil && tile.slant != 0 && tile.period == nil ? Point(bearing: tile.slant) : nil
      overhang = lean.map { [frame] in -$0.x / $0.y * frame.height } ?? 0
      guard frame.width > abs(overhang), !frame.isEmpty else { return nil }
      // Any finer tile blends to the same even colour.
      let finest: Double = 1e-4 / context.scale
      guard let count = count.map(Double.init) else {
        length = context.grid.snap(thickness: max(tile.width + tile.aspect * frame.height, finest))
        pitch = length + gap
        return
      }
      // The gaps give way before a block gets thinner than a pixel.
      let room: Double = frame.width - abs(overhang)
      let widest: Double = max(room - count * context.grid.pixel, 0) / max(count - 1, 1)
      let fitting: Double = min(gap, context.grid.snap(widest + 1e-9, .down))
      pitch = max((room + fitting) / count, finest)
      length = pitch - fitting
    }

    /// Which of a count of blocks are lit.
    func lit(of count: Int) -> Range<Int> {
      guard advances else { return 0..<count }
      guard !context.isIndeterminate else {
        func block(after x: Double) -> Int { Int(blocks(before: x).clamped(to: 0...Double(count))) }
        return block(after: context.fill.x)..<block(after: context.fill.maxX)
      }
      let value: Double = context.value
      let whole: Int = Int(value * Double(count) * (1 + 1e-7))
      return 0..<(value == 1 ? count : value == 0 ? 0 : max(min(whole, count - 1), 1))
    }

    /// One of a count of blocks, on whole pixels.
    func snapped(_ index: Int) -> Rect {
      func edge(_ index: Int) -> Double { context.grid.snap(frame.x + pitch * Double(index) + 1e-9) }
      return Rect(left: edge(index), top: frame.y, right: edge(index + 1) - (pitch - length), bottom: frame.maxY)
    }

    /// The lit blocks, if they are upright.
    var litRect: Rect {
      let (left, right) = litEnds
      let rect: Rect = Rect(left: left, top: frame.y, right: right, bottom: frame.maxY)
      return count == nil ? rect : rect.intersection(frame)
    }

    /// The lit blocks, if they lean.
    var leaningOutline: Shape {
      let (left, right) = litEnds
      return .polygon([
        Point(x: left, y: frame.y), Point(x: right, y: frame.y), Point(x: right - overhang, y: frame.maxY),
        Point(x: left - overhang, y: frame.maxY),
      ])
    }

    /// Where the lit blocks are cut from the rest. A cut in the middle of a gap softens no block's edge twice.
    private var litEnds: (left: Double, right: Double) {
      let halfGap: Double = (pitch - length) / 2
      if let lit = count.map(lit(of:)) {
        let start: Double = frame.x + max(overhang, 0)
        return (start + Double(lit.lowerBound) * pitch - halfGap, start + Double(lit.upperBound) * pitch - halfGap)
      }
      let fill: Rect = context.fill
      guard !fill.isEmpty else { return (fill.x, fill.x) }
      // A leaning cut along the very edge of the next block would let some of it through.
      let early: Double = context.bar.placement.slope == 0 ? 0 : halfGap
      let right: Double = reachedEnd(of: fill)
      return (max(boundary(after: fill.x) - early, frame.x), right < frame.maxX ? right - early : right)
    }

    /// The end of the last block that the fill has reached.
    private func reachedEnd(of fill: Rect) -> Double {
      guard !context.isIndeterminate else { return boundary(after: fill.maxX) }
      // The blocks that start the track must span the minimum fill themselves, without their inset or their last gap.
      let minimum: Double = context.bar.minimumFill
      let least: Double = minimum > 0 && (0..<pitch).contains(frame.x - fill.x) ? frame.x + minimum + gap : fill.maxX
      var end: Double = boundary(after: max(fill.maxX, least))
      guard context.bar.isExact else { return end }
      // As with a count, the last block that has a pixel waits for 1, and the first shows above 0.
      if context.value < 1, context.track.maxX - frame.maxX < pitch {
        end = min(end, frame.x + ((frame.width - context.grid.pixel) / pitch + 1e-9).rounded(.down) * pitch)
      }
      return (-1e-9..<pitch).contains(frame.x - fill.x) ? max(end, boundary(after: frame.x + pitch)) : end
    }

    /// The number of blocks that start before `x`.
    private func blocks(before x: Double) -> Double { ((x - frame.x) / pitch - 1e-9).rounded(.up) }

    private func boundary(after x: Double) -> Double {
      (frame.x + blocks(before: x) * pitch).clamped(to: frame.x...frame.maxX)
    }
  }
}
