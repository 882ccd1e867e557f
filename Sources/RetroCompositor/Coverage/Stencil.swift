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
    var lastUse: Int
  }

  static let pixelLimit: Int = 1 << 18
  private static let mostMasks: Int = 16

  private var entries: [Entry] = []
  /// One for each entry. Apart from them, so that a search counts no references.
  private var masks: [Surface] = []
  private var pixels: Int = 0
  private var uses: Int = 0

  /// The mask may lie anywhere, and be in use.
  mutating func mask(of stencil: Stencil, in piece: PixelRect) throws -> Surface {
    let key: Stencil = Stencil(outer: stencil.outer.seen(from: piece), hole: stencil.hole?.seen(from: piece))
    uses += 1
    for index in entries.indices
    where entries[index].width == piece.width && entries[index].height == piece.height && entries[index].stencil == key {
      entries[index].lastUse = uses
      return masks[index]
    }
    pixels += piece.area
    var spare: Surface?
    while entries.count >= Self.mostMasks || pixels > 4 * Self.pixelLimit { spare = removeOldest() }
    let area: PixelRect = PixelRect(x: 0, y: 0, width: piece.width, height: piece.height)
    if spare?.rect != area || !isKnownUniquelyReferenced(&spare) { spare = nil }
    let mask: Surface = try spare ?? Surface(.alpha, rect: area)
    key.write(area, to: mask)
    entries.append(Entry(stencil: key, width: piece.width, height: piece.height, lastUse: uses))
    masks.append(mask)
    return mask
  }

  private mutating func removeOldest() -> Surface {
    var oldest: Int = 0
    for index in entries.indices where entries[index].lastUse < entries[oldest].lastUse { oldest = index }
    pixels -= entries[oldest].width * entries[oldest].height
    entries.swapAt(oldest, entries.count - 1)
    masks.swapAt(oldest, masks.count - 1)
    entries.removeLast()
    return masks.removeLast()
  }
}
