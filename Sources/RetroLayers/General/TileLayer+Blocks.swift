extension TileLayer {
  /// How a frame is divided into blocks, and which of them are lit.
  struct Blocks {
    let frame: Rect
    /// A block's length, and the distance from one to the next.
    let length: Double
    let pitch: Double
    /// How far right of its bottom edge a slanted block's top edge lies. It is 0 unless the tile has a `count` and no
    /// period. The layout leaves this much room, so that no block is cut off.
    let overhang: Double
    private let count: Int?
    private let advances: Bool
    private let gap: Double
    private let context: LayerContext

    /// Returns nil if the frame has no room for a block.
    init?(of tile: TileLayer, in context: LayerContext) {
      self.context = context
      frame = context.frame
      count = tile.count
      advances = tile.advancesInBlocks
      gap = context.grid.snap(thickness: tile.gap)
      let lean: Point? = count != nil && tile.slant != 0 && tile.period == nil ? Point(bearing: tile.slant) : nil
      overhang = lean.map { [frame] in -$0.x / $0.y * frame.height } ?? 0
      guard frame.width > abs(overhang), !frame.isEmpty else { return nil }
      // The minimum tile size. Anything smaller would average to the same flat colour.
      let finest: Double = 1e-4 / context.scale
      guard let count = count.map(Double.init) else {
        length = context.grid.snap(thickness: max(tile.width + tile.aspect * frame.height, finest))
        pitch = length + gap
        return
      }
      // Shrink the gaps before letting a block become thinner than a pixel.
      let room: Double = frame.width - abs(overhang)
      let widest: Double = max(room - count * context.grid.pixel, 0) / max(count - 1, 1)
      let fitting: Double = min(gap, context.grid.snap(widest + 1e-9, .down))
      pitch = max((room + fitting) / count, finest)
      length = pitch - fitting
    }

    /// The indices of the lit blocks, for a tile with a `count`.
    func lit(of count: Int) -> Range<Int> {
      guard advances else { return 0..<count }
      guard !context.isIndeterminate else {
        func block(after x: Double) -> Int { Int(blocks(before: x).clamped(to: 0...Double(count))) }
        return block(after: context.fill.x)..<block(after: context.fill.maxX)
      }
      func litCount(at value: Double) -> Double {
        let whole: Int = Int(value * Double(count) * (1 + 1e-7))
        return Double(value == 1 ? count : value == 0 ? 0 : max(min(whole, count - 1), 1))
      }
      let ends: Range<Double> = context.ends(overlap: 0, length: litCount(at:))
      return Int(ends.lowerBound)..<Int(ends.upperBound)
    }

    /// One block's rectangle, snapped to whole pixels, for a tile with a `count`.
    func snapped(_ index: Int) -> Rect {
      func edge(_ index: Int) -> Double { context.grid.snap(frame.x + pitch * Double(index) + 1e-9) }
      return Rect(left: edge(index), top: frame.y, right: edge(index + 1) - (pitch - length), bottom: frame.maxY)
    }

    /// The area of the lit blocks, if they are upright.
    var litRect: Rect {
      let (left, right) = litEnds
      let rect: Rect = Rect(left: left, top: frame.y, right: right, bottom: frame.maxY)
      return count == nil ? rect : rect.intersection(frame)
    }

    /// The area of the lit blocks, if they are slanted.
    var leaningOutline: Shape {
      let (left, right) = litEnds
      return .polygon([
        Point(x: left, y: frame.y), Point(x: right, y: frame.y), Point(x: right - overhang, y: frame.maxY),
        Point(x: left - overhang, y: frame.maxY),
      ])
    }

    /// The x coordinates at which the lit blocks are clipped. Clipping in the middle of a gap avoids antialiasing a
    /// block's edge twice.
    private var litEnds: (left: Double, right: Double) {
      let halfGap: Double = (pitch - length) / 2
      if let lit = count.map(lit(of:)) {
        let start: Double = frame.x + max(overhang, 0)
        return (start + Double(lit.lowerBound) * pitch - halfGap, start + Double(lit.upperBound) * pitch - halfGap)
      }
      let fill: Rect = context.fill
      guard !fill.isEmpty else { return (fill.x, fill.x) }
      // In a skewed bar, clipping exactly at the next block's edge would let some of that block show.
      let early: Double = context.bar.placement.slope == 0 ? 0 : halfGap
      let right: Double = reachedEnd(of: fill)
      return (max(boundary(after: fill.x) - early, frame.x), right < frame.maxX ? right - early : right)
    }

    /// The end of the last block that the fill has reached.
    private func reachedEnd(of fill: Rect) -> Double {
      guard !context.isIndeterminate else { return boundary(after: fill.maxX) }
      // If the blocks begin at the start of the track, they must span the minimum fill without counting
      // their inset or the last gap.
      let minimum: Double = context.bar.minimumFill
      let least: Double = minimum > 0 && (0..<pitch).contains(frame.x - fill.x) ? frame.x + minimum + gap : fill.maxX
      var end: Double = boundary(after: max(fill.maxX, least))
      guard context.bar.isExact else { return end }
      // As with a `count`, the last visible block lights only at value 1, and the first lights at any value above 0.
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
