import RetroLayers

/// A rounded rectangle with an optional rounded hole, in frame pixels.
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

/// A least-recently-used cache of coverage masks for the edge regions of box outlines.
///
/// Masks are keyed by geometry relative to the region. Most box ends are stationary, and moving layers often share one.
struct RecentMasks {
  private struct Key: Equatable {
    let width: Int
    let height: Int
    let box: BoxOutline
  }

  static let pixelLimit: Int = 1 << 18
  private static let mostMasks: Int = 16

  // Parallel arrays with one element for each mask. They are separate so that searching the keys copies nothing.
  private var keys: [Key] = []
  private var lastUses: [Int] = []
  private var masks: [Surface] = []
  private var pixels: Int = 0
  private var uses: Int = 0

  /// Returns the box outline's coverage within `piece`. The mask's origin is arbitrary, and another caller may still be
  /// using the mask.
  mutating func mask(of box: BoxOutline, in piece: PixelRect) throws -> Surface {
    let seen: BoxOutline = BoxOutline(outer: box.outer.seen(from: piece), hole: box.hole?.seen(from: piece))
    let key: Key = Key(width: piece.width, height: piece.height, box: seen)
    let index: Int = try keys.withUnsafeBufferPointer { keys in keys.indices.first { keys[$0] == key } } ?? add(key)
    uses += 1
    lastUses[index] = uses
    return masks[index]
  }

  /// Computes and caches a mask, and returns its index.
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
      // A moving end changes size slightly in every frame, so an evicted surface that is a little too large is reused.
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
