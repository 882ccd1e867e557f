import RetroProgressBar

/// A way to make a plane's phases at one value look like those at another, with the same quads for every phase.
enum Fitting: Hashable {
  /// Only the parts that still show, at this many levels of opacity.
  case cropped(levels: Int)
  /// Stretched over what shows, but for ends that are this share of its thickness long.
  case stretched(caps: Double)

  /// Those with few quads come first.
  static let tiers: [[Fitting]] = [
    [.cropped(levels: 1), .stretched(caps: 0), .stretched(caps: 0.25), .stretched(caps: 0.5)], [.cropped(levels: 8)],
  ]
  private static let mostQuads: Int = 100

  /// Sources are places in the `originals`. Returns nil if there is no way.
  func quads(from originals: [Picture], to goals: [Picture]) -> [Quad]? {
    switch self {
    case .cropped(let levels): Self.crops(from: originals, to: goals, levels: levels)
    case .stretched(let caps): Self.slices(from: originals.extent, to: goals.extent, caps: caps)
    }
  }

  private static func slices(from source: PixelRect, to target: PixelRect, caps: Double) -> [Quad]? {
    guard !source.isEmpty else { return nil }
    let axis: Axis = abs(source.width - target.width) >= abs(source.height - target.height) ? .columns : .rows
    let cap = min(Int(Double(target[axis.other].count) * caps), (min(source[axis].count, target[axis].count) - 1) / 2)
    func thirds(_ rect: PixelRect) -> [PixelRect] { rect.split(around: rect[axis].dropFirst(cap).dropLast(cap), axis) }
    return zip(thirds(source), thirds(target)).map { Quad(source: $0, target: $1) }
  }

  private static func crops(from originals: [Picture], to goals: [Picture], levels: Int) -> [Quad]? {
    let available = originals.summedAlpha
    let wanted = goals.summedAlpha
    var map = OpacityMap(width: goals[0].width, levels: [Int8](repeating: OpacityMap.either, count: wanted.count))
    for index in wanted.indices where available[index] > 2 {
      let fraction = min(Float(wanted[index]) / Float(available[index]), 1)
      // A hard edge may pass on either side of a pixel that is about half covered.
      if levels > 1 || abs(fraction - 0.5) > 0.25 { map.levels[index] = Int8(fraction * Float(levels) + 0.5) }
    }
    var quads: [Quad] = []
    for level in 1...levels {
      var areas = [goals.extent]
      while let area = areas.popLast() {
        let (box, parts) = map.cover(Int8(level), in: area)
        areas += parts.reversed()
        guard parts.isEmpty, !box.isEmpty else { continue }
        quads.append(Quad(source: box, target: box, opacity: Double(level) / Double(levels)))
        guard quads.count <= mostQuads else { return nil }
      }
    }
    return quads
  }
}

/// The level of opacity that each pixel needs.
private struct OpacityMap {
  static let either: Int8 = -1

  let width: Int
  var levels: [Int8]

  /// The rectangle round the pixels of this level, and if it holds others too, the parts to try in its place.
  func cover(_ level: Int8, in area: PixelRect) -> (box: PixelRect, parts: [PixelRect]) {
    var box = PixelRect.zero
    for y in area[.rows] {
      guard let left = area[.columns].first(where: { levels[y * width + $0] == level }),
        let right = area[.columns].last(where: { levels[y * width + $0] == level })
      else { continue }
      box = box.union(PixelRect(left: left, top: y, right: right + 1, bottom: y + 1))
    }
    var columns = [Line](repeating: Line(), count: box.maxX)
    var rows = [Line](repeating: Line(), count: box.maxY)
    for y in box[.rows] {
      for x in box[.columns] where levels[y * width + x] != Self.either {
        columns[x].add(isWanted: levels[y * width + x] == level)
        rows[y].add(isWanted: levels[y * width + x] == level)
      }
    }
    guard rows.contains(where: \.isBlocked) else { return (box, []) }
    var best = (count: 0, parts: box.halves)
    for (axis, lines) in [(Axis.columns, columns), (.rows, rows)] {
      for run in box[axis].runs(where: { !lines[$0].isBlocked }) {
        let count = lines[run].reduce(0) { $0 + $1.wanted }
        if count > best.count { best = (count, box.split(around: run, axis)) }
      }
    }
    return (box, best.parts)
  }

  private struct Line {
    var wanted: Int = 0
    var isBlocked: Bool = false

    mutating func add(isWanted: Bool) {
      if isWanted { wanted &+= 1 } else { isBlocked = true }
    }
  }
}

extension [Picture] {
  var extent: PixelRect { reduce(.zero) { $0.union($1.extent()) } }

  fileprivate var summedAlpha: [UInt32] {
    var sums = [UInt32](repeating: 0, count: self[0].pixels.count)
    for picture in self {
      for index in sums.indices { sums[index] &+= picture.pixels[index] >> 24 }
    }
    return sums
  }
}
