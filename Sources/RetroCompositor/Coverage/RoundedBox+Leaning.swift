import RetroLayers

extension RoundedBox {
  /// Writes a leaning box as slabs with straight sides: one for each row, or eight where the corners curve.
  func writeLeaning(_ rect: PixelRect, to first: UnsafeMutablePointer<UInt8>, steps: (x: Int, y: Int)) {
    func sides(at y: Double) -> (left: Double, right: Double) {
      let shift = slope * (y - (top + bottom) / 2) - Double(rect.x)
      let inset = min(inset(at: y), (right - left) / 2)
      return (left + shift + inset, right + shift - inset)
    }
    // What each pixel has more than the one before it.
    var rises = [Double](repeating: 0, count: rect.width + 1)
    rises.withUnsafeMutableBufferPointer { rises in
      for row in 0..<rect.height {
        let y = Double(rect.y + row)
        let upper = max(y, top)
        let lower = min(y + 1, bottom)
        if !isAntialiased, y + 0.5 > top, y + 0.5 <= bottom {
          let (start, end) = sides(at: y + 0.5)
          Self.addSide(from: Double((start + 0.5).floor), to: Double((start + 0.5).floor), weight: 1, to: rises)
          Self.addSide(from: Double((end + 0.5).floor), to: Double((end + 0.5).floor), weight: -1, to: rises)
        } else if isAntialiased, lower > upper {
          let count = radius > 0 && (upper < top + radius || lower > bottom - radius) ? 8 : 1
          let height = (lower - upper) / Double(count)
          var above = sides(at: upper)
          for slab in 1...count {
            let below = sides(at: upper + height * Double(slab))
            Self.addSide(from: above.left, to: below.left, weight: height, to: rises)
            Self.addSide(from: above.right, to: below.right, weight: -height, to: rises)
            above = below
          }
        }
        var level: Double = 0
        var byte: UInt8 = 0
        for x in 0..<rect.width {
          if rises[x] != 0 {
            level = level + rises[x]
            rises[x] = 0
            byte = UInt8(truncatingIfNeeded: Int(min(max(level, 0), 1) * 255 + 0.501))
          }
          first[row &* steps.y &+ x &* steps.x] = byte
        }
      }
    }
  }

  /// Adds the area to the right of a straight side.
  private static func addSide(from: Double, to: Double, weight: Double, to rises: UnsafeMutableBufferPointer<Double>) {
    let near = min(from, to)
    let far = max(from, to)
    func integral(_ x: Double) -> Double { x <= 0 ? 0 : x >= 1 ? x - 0.5 : x * x / 2 }
    var before = 0.0
    for column in near.floor.clamped(to: 0...rises.count - 1)...far.ceiling.clamped(to: 0...rises.count - 1) {
      let edge = Double(column + 1)
      let share =
        far - near < 1e-6
        ? (edge - near).clamped(to: 0...1) : (integral(edge - near) - integral(edge - far)) / (far - near)
      rises[column] = rises[column] + (share - before) * weight
      before = share
    }
  }
}
