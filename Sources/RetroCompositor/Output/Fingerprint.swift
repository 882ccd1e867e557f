import RetroLayers

/// A 256-bit digest of a frame's size and pixels, used to find equal frames without storing them.
package struct Fingerprint: Hashable, Sendable {
  fileprivate var lanes: SIMD4<UInt64>
}

extension Compositor {
  package func fingerprint(of composition: Composition) throws -> Fingerprint {
    func mix(_ state: UInt64, _ word: UInt64) -> UInt64 {
      let (high, low) = (state ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
      return (high ^ low) &+ state &+ 0x2545_F491_4F6C_DD1D
    }
    let surface = try take(composition).pixels
    let whole = surface.rect.width & ~7
    var a: UInt64 = UInt64(surface.rect.width) << 32
    var b: UInt64 = UInt64(surface.rect.height)
    var c: UInt64 = 3
    var d: UInt64 = 4
    for y in 0..<surface.rect.height {
      let row = surface.words(x: 0, y: y)
      for x in stride(from: 0, to: whole, by: 8) {
        let words = UnsafeRawPointer(row + x).loadUnaligned(as: (UInt64, UInt64, UInt64, UInt64).self)
        a = mix(a, words.0)
        b = mix(b, words.1)
        c = mix(c, words.2)
        d = mix(d, words.3)
      }
      for x in whole..<surface.rect.width { a = mix(a, UInt64(row[x])) }
    }
    return Fingerprint(lanes: SIMD4(a, b, c, d))
  }
}
