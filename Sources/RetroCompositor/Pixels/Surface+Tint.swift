import RetroLayers

extension Surface {
  /// Returns the pixels with each channel multiplied by the colour's.
  func tinted(_ color: Color) throws -> Surface {
    guard color != .white else { return self }
    let tint: UInt32 = color.pixel
    let result: Surface = try Surface(.color, rect: rect)
    for y in rect.y..<rect.maxY {
      let source: UnsafeMutablePointer<UInt32> = words(x: rect.x, y: y)
      let target: UnsafeMutablePointer<UInt32> = result.words(x: rect.x, y: y)
      for x in 0..<rect.width {
        func product(at shift: UInt32) -> UInt32 {
          (((source[x] >> shift & 255) * (tint >> shift & 255) + 127) / 255) << shift
        }
        target[x] = product(at: 24) | product(at: 16) | product(at: 8) | product(at: 0)
      }
    }
    return result
  }
}
