/// PNG's filters, which replace each byte by its difference from a neighbour. Each row gets the filter that leaves the
/// fewest non-zero pixels.
enum RowFilter: UInt8 {
  case sub = 1
  case up = 2
  case paeth = 4

  /// Returns the filtered rows, each preceded by its filter type. The bitmap's first row never refers to a row above.
  static func apply(to rows: Range<Int>, of bitmap: Bitmap, tryingPaeth: Bool) -> [UInt8] {
    let width = bitmap.width
    let length = 4 * bitmap.width
    var patches: [(x: Int, pixel: UInt32)] = []
    return [UInt8](unsafeUninitializedCapacity: rows.count * (length + 1)) { output, count in
      count = rows.count * (length + 1)
      bitmap.withWords { input in
        guard let pixels = input.baseAddress, let start = output.baseAddress else { return }
        for y in rows {
          let row = pixels + y * width
          let target = start + (y - rows.lowerBound) * (length + 1) + 1
          let bytes = UnsafeRawPointer(row).assumingMemoryBound(to: UInt8.self)
          let leftBySub = differences(row, row + 1, count: width - 1) + 1
          var best: (filter: RowFilter, left: Int) = (.sub, leftBySub)
          if y > 0, case let left = differences(row, row - width, count: width), left < best.left { best = (.up, left) }
          // Paeth has to be clearly better, because its differences repeat less from row to row.
          if y > 0, tryingPaeth, best.left > 0,
            (leftBySub + findPaethPatches(row, above: row - width, count: width, patches: &patches)) * 11 < best.left
              * 10
          {
            best.filter = .paeth
          }
          target[-1] = best.filter.rawValue
          if best.filter == .up {
            subtract(bytes - length, from: bytes, into: target, count: length)
            continue
          }
          target.update(from: bytes, count: 4)
          subtract(bytes, from: bytes + 4, into: target + 4, count: length - 4)
          guard best.filter == .paeth else { continue }
          for (x, pixel) in patches {
            UnsafeMutableRawPointer(target).storeBytes(of: pixel, toByteOffset: 4 * x, as: UInt32.self)
          }
        }
      }
    }
  }

  /// Paeth equals Sub wherever the row above does not change from left to right. Stores Paeth's result for the other
  /// pixels in `patches`, and returns how many more non-zero pixels Paeth leaves than Sub.
  private static func findPaethPatches(
    _ row: UnsafePointer<UInt32>, above: UnsafePointer<UInt32>, count: Int, patches: inout [(x: Int, pixel: UInt32)]
  ) -> Int {
    func eight(_ x: Int) -> SIMD4<UInt64> { UnsafeRawPointer(above + x).loadUnaligned(as: SIMD4<UInt64>.self) }
    patches.removeAll(keepingCapacity: true)
    patches.append((0, paeth(row[0], left: 0, above: above[0], corner: 0)))
    var x = 1
    var surplus = 0
    while x < count {
      let end = min(x &+ 8, count)
      defer { x = end }
      if end == x &+ 8, eight(x) == eight(x &- 1) { continue }
      for column in x..<end where above[column] != above[column &- 1] {
        let pixel = paeth(row[column], left: row[column &- 1], above: above[column], corner: above[column &- 1])
        patches.append((column, pixel))
        surplus &+= (pixel != 0 ? 1 : 0) &- (row[column] != row[column &- 1] ? 1 : 0)
      }
    }
    return surplus
  }

  private static func paeth(_ pixel: UInt32, left: UInt32, above: UInt32, corner: UInt32) -> UInt32 {
    @inline(__always)
    func channel(_ shift: UInt32) -> UInt32 {
      let a = Int(left >> shift & 255)
      let b = Int(above >> shift & 255)
      let c = Int(corner >> shift & 255)
      let offA = (b &- c).magnitude
      let offB = (a &- c).magnitude
      let offC = (a &+ b &- c &- c).magnitude
      let guess = offA <= min(offB, offC) ? a : offB <= offC ? b : c
      return (pixel >> shift &- UInt32(truncatingIfNeeded: guess)) & 255
    }
    return channel(0) | channel(8) << 8 | channel(16) << 16 | channel(24) << 24
  }

  private static func differences(_ first: UnsafePointer<UInt32>, _ second: UnsafePointer<UInt32>, count: Int) -> Int {
    var total: Int32 = 0
    for i in 0..<count { total &+= first[i] != second[i] ? 1 : 0 }
    return Int(total)
  }

  private static func subtract(
    _ base: UnsafePointer<UInt8>, from row: UnsafePointer<UInt8>, into target: UnsafeMutablePointer<UInt8>, count: Int
  ) {
    for i in 0..<count { target[i] = row[i] &- base[i] }
  }
}
