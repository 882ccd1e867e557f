import RetroProgressBar

/// A generator that gives the same numbers on every machine and with every toolchain.
struct SeededRandom {
  private var state: UInt64

  init(seed: Int) { state = UInt64(seed) &* 0x2545_F491_4F6C_DD1D }

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let again = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return again ^ again >> 31
  }

  mutating func number(_ low: Double = 0, _ high: Double = 1) -> Double {
    low + (high - low) * Double(next() >> 11) / Double(1 << 53)
  }

  mutating func integer(_ range: ClosedRange<Int>) -> Int { range.lowerBound + Int(next() % UInt64(range.count)) }

  mutating func chance(_ probability: Double) -> Bool { number() < probability }

  mutating func pick<Element>(_ choices: [Element]) -> Element { choices[integer(0...choices.count - 1)] }

  mutating func color(alpha: Double = 1) -> Color {
    Color(red: number(), green: number(), blue: number(), alpha: alpha)
  }

  /// A small bar of a theme, at a size and a scale that need not be whole.
  mutating func bar(theme: String, direction: Direction = .right) throws -> Scene {
    var scene = try Scene.small(theme)
    let length = number(50, 80)
    let thickness = number(14, 20)
    scene.size = direction.isVertical ? Size(width: thickness, height: length) : Size(width: length, height: thickness)
    scene.scale = pick([1, 1.25, 1.5, 2])
    scene.direction = direction
    return scene
  }
}
