import RetroSupport

extension Bitmap {
  package func cropped(to rect: PixelRect) throws -> Bitmap {
    var part = try Bitmap(width: rect.width, height: rect.height)
    part.paste(self, x: -rect.x, y: -rect.y)
    return part
  }

  /// Copies `other` with its top left corner at (`x`, `y`), as far as it fits.
  package mutating func paste(_ other: Bitmap, x: Int, y: Int) {
    let area = PixelRect(x: x, y: y, width: other.width, height: other.height).intersection(bounds)
    let width = width
    withMutableWords { target in
      other.withWords { source in
        for row in area.y..<area.maxY {
          let start = (row - y) * other.width + area.x - x
          _ = target[(row * width + area.x)...].update(fromContentsOf: source[start..<start + area.width])
        }
      }
    }
  }

  /// Repeats the edge pixels of `cell` outwards over `slot`. Beyond `extrusion` pixels, the copies keep their colour
  /// but have zero alpha.
  package mutating func extrude(_ cell: PixelRect, by extrusion: Int, over slot: PixelRect) {
    let solid = cell.grown(by: extrusion)
    let width = width
    let slot = slot.intersection(bounds)
    withMutableWords { words in
      slot.forEachPart(outside: cell) { part in
        for y in part.y..<part.maxY {
          let sourceRow = y.clamped(to: cell.y...cell.maxY - 1) * width
          for x in part.x..<part.maxX {
            let isSolid = x >= solid.x && x < solid.maxX && y >= solid.y && y < solid.maxY
            words[y * width + x] =
              words[sourceRow + x.clamped(to: cell.x...cell.maxX - 1)] & (isSolid ? .max : 0xFF_FFFF)
          }
        }
      }
    }
  }

  /// Gives clear pixels the colour of their neighbours, so that filtering a texture leaves no dark fringe.
  package mutating func bleedColorIntoClearPixels() {
    let width = width
    let height = height
    withMutableWords { words in
      var lastColoredRow: Int?
      var firstColoredRow: Int?
      for y in 0..<height {
        let row = UnsafeMutableBufferPointer(rebasing: words[y * width..<(y + 1) * width])
        var uncolored = 0
        var x = row.firstClear(from: 0)
        while x < width {
          // A pixel with no visible neighbour matters only to mipmaps, and repeats the previous pixel or row.
          let color = Self.meanAround(x: x, y: y, in: words, width: width, height: height)
          if color == nil, x == uncolored { uncolored += 1 } else { row[x] = color ?? row[x - 1] & 0xFF_FFFF }
          x = row.firstClear(from: x + 1)
        }
        if uncolored < width {
          row[..<uncolored].update(repeating: row[uncolored] & 0xFF_FFFF)
          lastColoredRow = y
          firstColoredRow = firstColoredRow ?? y
        } else if let lastColoredRow {
          _ = row.update(fromContentsOf: words[lastColoredRow * width..<(lastColoredRow + 1) * width])
        }
      }
      for index in 0..<(firstColoredRow ?? 0) * width {
        words[index] = words[(firstColoredRow ?? 0) * width + index % width]
      }
    }
  }

  private static func meanAround(x: Int, y: Int, in words: UnsafeMutableBufferPointer<UInt32>, width: Int, height: Int)
    -> UInt32?
  {
    var sum = SIMD4<UInt32>()
    for row in max(y - 1, 0)...min(y + 1, height - 1) {
      for column in max(x - 1, 0)...min(x + 1, width - 1) {
        let pixel = words[row * width + column]
        sum &+= SIMD4(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255, 1) &* (pixel >> 24)
      }
    }
    return sum[3] == 0 ? nil : sum[0] / sum[3] | (sum[1] / sum[3]) << 8 | (sum[2] / sum[3]) << 16
  }

  /// The smallest rectangle that holds every byte which differs from `other`, a bitmap of the same size.
  package func changedRect(from other: Bitmap) -> PixelRect {
    withWords { new in
      other.withWords { old in
        var changed = PixelRect.zero
        for y in 0..<height {
          let row = y * width..<(y + 1) * width
          guard let first = row.first(where: { new[$0] != old[$0] }), let last = row.last(where: { new[$0] != old[$0] })
          else { continue }
          changed = changed.union(PixelRect(x: first - row.lowerBound, y: y, width: last - first + 1, height: 1))
        }
        return changed
      }
    }
  }
}

extension UnsafeMutableBufferPointer<UInt32> {
  /// The index of the next clear pixel, or the count if there is none.
  fileprivate func firstClear(from start: Int) -> Int {
    var x = start
    while x &+ 4 <= count, (self[x] & self[x &+ 1] & self[x &+ 2] & self[x &+ 3]) >> 24 != 0 { x &+= 4 }
    while x < count, self[x] >> 24 != 0 { x &+= 1 }
    return x
  }
}
