import RetroLayers

/// A rounded rectangle, less its hole.
struct BoxOutline: Equatable {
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
  private struct Key: Equatable {
    let width: Int
    let height: Int
    let box: BoxOutline
  }

  static let pixelLimit: Int = 1 << 18
  private static let mostMasks: Int = 16

  // One of each for every mask. They lie apart, so that a search copies nothing.
  private var keys: [Key] = []
  private var lastUses: [Int] = []
  private var masks: [Surface] = []
  private var pixels: Int = 0
  private var uses: Int = 0

  /// The mask may lie anywhere, and be in use.
  mutating func mask(of box: BoxOutline, in piece: PixelRect) throws -> Surface {
    let seen: BoxOutline = BoxOutline(outer: box.outer.seen(from: piece), hole: box.hole?.seen(from: piece))
    let key: Key = Key(width: piece.width, height: piece.height, box: seen)
    let index: Int = try keys.withUnsafeBufferPointer { keys in keys.indices.first { keys[$0] == key } } ?? add(key)
    uses += 1
    lastUses[index] = uses
    return masks[index]
  }

  /// Samples a mask, and returns its place.
  private mutating func add(_ key: Key) throws -> Int {
    let area: PixelRect = PixelRect(x: 0, y: 0, width: key.width, height: key.height)
    if pixels + area.area > 4 * Self.pixelLimit { self = RecentMasks() }
    var index: Int = keys.count
    if index < Self.mostMasks {
      masks.append(try Surface(.alpha, rect: area))
      keys.append(key)
      lastUses.append(0)
    } else {
      index = lastUses.indices.min { lastUses[$0] < lastUses[$1] } ?? 0
      let room: PixelRect = masks[index].rect
      // An end that moves changes its size a little in every frame, so a mask with some room to spare serves.
      let fits: Bool = room.contains(area) && room.area <= max(2 * area.area, 512)
      if !fits || !isKnownUniquelyReferenced(&masks[index]) {
        masks[index] = try Surface(.alpha, rect: area)
      }
      pixels -= room.area
      keys[index] = key
    }
    pixels += masks[index].rect.area
    key.box.write(area, to: masks[index])
    return index
  }
}
