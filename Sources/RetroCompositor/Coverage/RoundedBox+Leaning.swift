import RetroLayers
import RetroPlatform

extension RoundedBox {
  /// Writes a leaning box as slabs with straight sides: one for each row, or eight where the corners curve.
  func writeLeaning(_ rect: PixelRect, to first: UnsafeMutablePointer<UInt8>, steps: (x: Int, y: Int)) {
    func sides(at y: Double) -> (left: Double, right: Double) {
      let shift = slope * (y - (top + bottom) / 2) - Double(rect.x)
      let inset = radius == 0 ? 0 : min(inset(at: y), (right - left) / 2)
      return (left + shift + inset, right + shift - inset)
    }
    // What each pixel has more than the one before it.
    var rises = [Double](repeating: 0, count: rect.width)
    rises.withUnsafeMutableBufferPointer { rises in
      for row in 0..<rect.height {
        let y = Double(rect.y + row)
        let upper = max(y, top)
        let lower = min(y + 1, bottom)
        var leftSide: Columns = Columns(first: rect.width)
        var rightSide: Columns = Columns(first: rect.width)
        if !isAntialiased, y + 0.5 > top, y + 0.5 <= bottom {
          let start: Double = Double((sides(at: y + 0.5).left + 0.5).floor)
          let end: Double = Double((sides(at: y + 0.5).right + 0.5).floor)
          leftSide.add(from: start, to: start, weight: 1, to: rises)
          rightSide.add(from: end, to: end, weight: -1, to: rises)
        } else if isAntialiased, lower > upper {
          let count = radius > 0 && (upper < top + radius || lower > bottom - radius) ? 8 : 1
          let height = (lower - upper) / Double(count)
          var above = sides(at: upper)
          for slab in 1...count {
            let below = sides(at: upper + height * Double(slab))
            leftSide.add(from: above.left, to: below.left, weight: height, to: rises)
            rightSide.add(from: above.right, to: below.right, weight: -height, to: rises)
            above = below
          }
        }
        var line: Line = Line(start: first + row &* steps.y, step: steps.x)
        line.write(leftSide, of: rises)
        line.write(rightSide, of: rises)
        line.carryOn(to: rect.width)
      }
    }
  }
}

/// The columns of one row in which a side changes the coverage.
private struct Columns {
  var first: Int
  var end: Int = 0

  /// Adds the area to the right of a straight side.
  @inline(__always)
  mutating func add(from: Double, to: Double, weight: Double, to rises: UnsafeMutableBufferPointer<Double>) {
    let near: Double = min(from, to)
    let far: Double = max(from, to)
    func integral(_ x: Double) -> Double { x <= 0 ? 0 : x >= 1 ? x - 0.5 : x * x / 2 }
    var column: Int = max(near.floor, 0)
    let last: Int = min(max(far.ceiling, 0), rises.count - 1)
    guard column <= last else { return }
    first = min(first, column)
    end = max(end, last &+ 1)
    var before: Double = 0
    let isUpright: Bool = far - near < 1e-6
    // Past the side, a pixel is wholly to its right.
    while column <= last, Double(column) < far {
      let edge: Double = Double(column &+ 1)
      let share: Double =
        isUpright ? min(edge - near, 1) : (integral(edge - near) - integral(edge - far)) / (far - near)
      rises[column] += (share - before) * weight
      before = share
      column &+= 1
    }
    if column <= last { rises[column] += (1 - before) * weight }
  }
}

/// One row of a mask, written from the left.
private struct Line {
  let start: UnsafeMutablePointer<UInt8>
  let step: Int
  var x: Int = 0
  var level: Double = 0
  var byte: UInt8 = 0

  /// Writes on to the end of these columns, and uses up their rises.
  @inline(__always)
  mutating func write(_ columns: Columns, of rises: UnsafeMutableBufferPointer<Double>) {
    carryOn(to: columns.end == 0 ? 0 : columns.first)
    while x < columns.end {
      level += rises[x]
      rises[x] = 0
      byte = UInt8(truncatingIfNeeded: (min(max(level, 0), 1) * 255 + 0.501).floor)
      start[x &* step] = byte
      x &+= 1
    }
  }

  @inline(__always)
  mutating func carryOn(to end: Int) {
    guard end > x else { return }
    if step == 1 { memset(start + x, Int32(byte), end &- x) } else { for x in x..<end { start[x &* step] = byte } }
    x = end
  }
}
