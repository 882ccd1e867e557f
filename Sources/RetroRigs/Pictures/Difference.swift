import RetroProgressBar

/// How far two pictures are apart, in levels, taking each pixel's worst channel.
package struct Difference: Sendable {
  /// A pixel within this many levels is near enough.
  package static let nearLevels: Int = 16

  package private(set) var mean: Double = 0
  /// The share of the pixels that are not near enough.
  package private(set) var farFraction: Double = 0
  /// The largest mean over any square of 8 × 8 pixels.
  package private(set) var square: Double = 0
  private(set) var largest: Int = 0

  package init() {}

  /// Compares them as they look over mid grey, or else over the worst of all colours.
  ///
  /// The squares are measured after the pictures are enlarged by `zoom`.
  init(_ first: Picture, _ second: Picture, overGrey: Bool, zoom: Int = 1) {
    let side: Int = max(8 / zoom, 1)
    let area: PixelRect = first.change(from: second)
    var sum: Int = 0
    var farCount: Int = 0
    var worstSquare: Int = 0
    // The levels of the last rows, and their sum in each column.
    var recent: [Int] = [Int](repeating: 0, count: side * area.width)
    var columns: [Int] = [Int](repeating: 0, count: area.width)
    for y in area[.rows] {
      let start: Int = y * first.width + area.x
      let slot: Int = y % side * area.width
      var window: Int = 0
      for x in 0..<area.width {
        let (mine, theirs) = (first.pixels[start &+ x], second.pixels[start &+ x])
        let levels: Int = mine == theirs ? 0 : mine.distance(to: theirs, overGrey: overGrey)
        sum &+= levels
        // An engine may round the other way.
        farCount &+= levels >= Self.nearLevels ? 1 : 0
        largest = max(largest, levels)
        columns[x] &+= levels &- recent[slot &+ x]
        recent[slot &+ x] = levels
        window &+= columns[x] &- (x >= side ? columns[x &- side] : 0)
        worstSquare = max(worstSquare, window)
      }
    }
    square = Double(worstSquare) / Double(min(side, first.width) * min(side, first.height))
    mean = Double(sum) / Double(first.pixels.count)
    farFraction = Double(farCount) / Double(first.pixels.count)
  }

  /// Up to 1, it is within what a rig promises: a mean of one level unless more is allowed, and 32 in any square.
  func severity(allowingMean limit: Double = 1) -> Double { max(mean / limit, square / 32) }

  func exceeds(mean meanLimit: Double, square squareLimit: Double) -> Bool { mean > meanLimit || square > squareLimit }

  /// The worst of each figure.
  package func union(_ other: Difference) -> Difference {
    var worst = self
    worst.mean = max(mean, other.mean)
    worst.farFraction = max(farFraction, other.farFraction)
    worst.square = max(square, other.square)
    worst.largest = max(largest, other.largest)
    return worst
  }

  package var description: String {
    "a mean of \(((mean * 100).rounded(.up) / 100).plain) levels, "
      + "and of \(square.rounded(.up).plain) in a square of 8 × 8"
  }
}

extension Picture {
  /// Whether all that changed between the two has moved by no more than a pixel.
  func isWithinAPixel(of other: Picture) -> Bool {
    var changed = 0
    var unexplained = 0
    let area = change(from: other)
    for y in area[.rows] {
      for x in area[.columns] {
        let levels = pixels[y * width + x].distance(to: other.pixels[y * width + x], overGrey: false)
        guard levels > Self.noise else { continue }
        changed += levels
        guard !hasMoved(x: x, y: y, from: other) || !other.hasMoved(x: x, y: y, from: self) else { continue }
        for shift: UInt32 in [0, 8, 16, 24] {
          let mine = Neighbourhood(of: self, x: x, y: y, shift: shift)
          let theirs = Neighbourhood(of: other, x: x, y: y, shift: shift)
          unexplained += max(mine.excess(over: theirs), theirs.excess(over: mine), Self.noise) - Self.noise
        }
      }
    }
    return unexplained <= 64 + changed / 16
  }

  /// Whether the pixel was just beside its place in `other`, which is the usual case and quick to see.
  private func hasMoved(x: Int, y: Int, from other: Picture) -> Bool {
    let index = y * width + x
    func matches(_ offset: Int) -> Bool {
      pixels[index].distance(to: other.pixels[index + offset], overGrey: false) <= Self.noise
    }
    return x > 0 && matches(-1) || x < width - 1 && matches(1) || y > 0 && matches(-width)
      || y < height - 1 && matches(width)
  }

  /// The levels by which rounding and smoothing can vary.
  private static let noise: Int = 3
}

/// One channel of a pixel, and the least and the most that it has within a pixel's distance.
private struct Neighbourhood {
  let own: Int
  var least: Int
  var most: Int

  init(of picture: Picture, x: Int, y: Int, shift: UInt32) {
    own = Int(picture.pixels[y * picture.width + x] >> shift & 255)
    least = own
    most = own
    for row in max(y - 1, 0)...min(y + 1, picture.height - 1) {
      for column in max(x - 1, 0)...min(x + 1, picture.width - 1) {
        var level = Int(picture.pixels[row * picture.width + column] >> shift & 255)
        if row != y, column != x { level = own + (level - own) * 3 / 4 }
        least = min(least, level)
        most = max(most, level)
      }
    }
  }

  /// How far the pixel lies outside what `other` spans.
  func excess(over other: Neighbourhood) -> Int {
    // A thin line is twice as strong on a pixel as between two.
    let allowance = own == least || own == most ? (most - least) / 2 : 0
    return max(other.least - own, own - other.most) - allowance
  }
}

extension UInt32 {
  @inline(__always)
  func distance(to other: UInt32, overGrey: Bool) -> Int {
    func gap(_ shift: UInt32) -> Int { Int(self >> shift & 255) &- Int(other >> shift & 255) }
    let most = Swift.max(gap(0), gap(8), gap(16))
    let least = Swift.min(gap(0), gap(8), gap(16))
    let alpha = gap(24)
    guard overGrey else { return Swift.max(most &- Swift.min(alpha, 0), Swift.max(alpha, 0) &- least) }
    return Swift.max(most &- alpha / 2, alpha / 2 &- least)
  }
}

extension Difference {
  /// The difference of a picture whose samples are shared equally among several.
  init(averaging parts: [Difference]) {
    self = parts.reduce(Difference()) { $0.union($1) }
    mean = parts.reduce(0) { $0 + $1.mean } / Double(parts.count)
    square = parts.reduce(0) { $0 + $1.square } / Double(parts.count)
  }
}
