import RetroLayers

/// A rounded rectangle, less its hole.
struct Stencil: Equatable {
  let outer: RoundedBox
  let hole: RoundedBox?

  func write(_ rect: PixelRect, to mask: Surface) {
    outer.write(rect, to: mask)
    guard let hole, case let area = hole.bounds.intersection(rect), !area.isEmpty else { return }
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: area.area) { buffer in
      guard let inner = buffer.baseAddress else { return }
      hole.write(area, to: inner, stride: area.width)
      for y in 0..<area.height {
        let row = mask.bytes(x: area.x, y: area.y + y)
        let cut = inner + y * area.width
        for x in 0..<area.width { row[x] &-= min(row[x], cut[x]) }
      }
    }
  }
}

/// The masks of the ends of boxes that were sampled last. Most stand still, and layers that move often share one.
struct RecentMasks {
  private struct Entry {
    let stencil: Stencil
    let width: Int
    let height: Int
    let mask: Surface
  }

  static let pixelLimit: Int = 1 << 18

  private var entries: [Entry] = []
  private var pixels: Int = 0

  /// The mask may lie anywhere, and be in use.
  mutating func mask(of stencil: Stencil, in piece: PixelRect) throws -> Surface {
    let key = Stencil(outer: stencil.outer.seen(from: piece), hole: stencil.hole?.seen(from: piece))
    if let index = entries.lastIndex(where: {
      $0.width == piece.width && $0.height == piece.height && $0.stencil == key
    }) {
      entries.append(entries.remove(at: index))
    } else {
      let mask = try Surface(.alpha, rect: PixelRect(x: 0, y: 0, width: piece.width, height: piece.height))
      key.write(mask.rect, to: mask)
      pixels += piece.area
      while entries.count >= 16 || pixels > 4 * Self.pixelLimit { pixels -= entries.removeFirst().mask.rect.area }
      entries.append(Entry(stencil: key, width: piece.width, height: piece.height, mask: mask))
    }
    return entries[entries.count - 1].mask
  }
}
