import RetroImages
import RetroPlatform

extension Color {
  static let functionNames: [String] = ["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch"]

  /// Reads the arguments of a CSS colour function, from after the opening bracket.
  init(function: String, arguments: Substring) throws {
    let parts = try Self.split(arguments, of: function)
    func number(_ index: Int, of whole: Double) throws -> Double {
      try parts[index] == "none" ? 0 : Double(parsingFraction: parts[index], of: whole).clamped(to: -1e9...1e9)
    }
    // CSS clamps what is out of range.
    func fraction(_ index: Int, of whole: Double) throws -> Double {
      try (number(index, of: whole) / whole).clamped(to: 0...1)
    }
    func turns(_ index: Int) throws -> Double {
      let units: [(name: String, perTurn: Double)] = [("deg", 360), ("grad", 400), ("rad", 2 * .pi), ("turn", 1)]
      let unit = units.first { parts[index].hasSuffix($0.name) } ?? ("", 360)
      return try parts[index] == "none"
        ? 0 : (Double(parsing: parts[index].dropLast(unit.name.count)) / unit.perTurn).wrapped(by: 1)
    }
    func axes(reach: Double, chroma: Double) throws -> (a: Double, b: Double) {
      guard function.hasSuffix("lch") else { return try (number(1, of: reach), number(2, of: reach)) }
      let length = try max(number(1, of: chroma), 0)
      let angle = try 2 * .pi * turns(2)
      return (length * cos(angle), length * sin(angle))
    }
    let levels: SIMD3<Double>
    switch function {
    case "rgb", "rgba":
      levels = try SIMD3(fraction(0, of: 255), fraction(1, of: 255), fraction(2, of: 255))
    case "hsl", "hsla":
      let lightness = try fraction(2, of: 100)
      levels = try Self.bytes(lightness + fraction(1, of: 100) * min(lightness, 1 - lightness) * Self.hue(at: turns(0)))
    case "hwb":
      let white = try max(number(1, of: 100), 0) / 100
      let black = try max(number(2, of: 100), 0) / 100
      levels = try Self.bytes(
        (Self.hue(at: turns(0)) + 1) / 2 * max(1 - white - black, 0) + white / max(white + black, 1))
    case "lab", "lch":
      let (a, b) = try axes(reach: 125, chroma: 150)
      levels = try Self.bytes(ColorSpace.sRGB(fromLab: SIMD3(100 * fraction(0, of: 100), a, b)))
    default:
      let (a, b) = try axes(reach: 0.4, chroma: 0.4)
      levels = try Self.bytes(ColorSpace.sRGB(fromOklab: SIMD3(fraction(0, of: 1), a, b)))
    }
    try self.init(red: levels.x, green: levels.y, blue: levels.z, alpha: parts.count == 4 ? fraction(3, of: 1) : 1)
  }

  /// Three arguments and perhaps an alpha: all between commas, or between spaces with a slash before the alpha.
  private static func split(_ arguments: Substring, of function: String) throws -> [Substring] {
    guard functionNames.contains(function) else {
      throw RetroBarError.unknown("function", function, among: functionNames)
    }
    let hasCommas = arguments.contains(",")
    let groups = arguments.dropLast().split(separator: hasCommas ? "," : "/", omittingEmptySubsequences: false)
      .map { $0.split(whereSeparator: \.isWhitespace) }
    let shapes = hasCommas ? [[1, 1, 1], [1, 1, 1, 1]] : [[3], [3, 1]]
    let takesCommas = (function.hasPrefix("rgb") || function.hasPrefix("hsl")) && !groups.contains(["none"])
    guard arguments.hasSuffix(")"), shapes.contains(groups.map(\.count)), !hasCommas || takesCommas else {
      throw RetroBarError("write it as rgb(0 122 255), rgb(0 122 255 / 50%), hsl(211 100% 50%) or oklch(0.6 0.2 255)")
    }
    return Array(groups.joined())
  }

  /// The pure hue, with each channel from −1 to 1.
  private static func hue(at turns: Double) -> SIMD3<Double> {
    func level(peakingAt peak: Double) -> Double {
      (3 - 12 * abs((turns - peak + 0.5).wrapped(by: 1) - 0.5)).clamped(to: -1...1)
    }
    return SIMD3(level(peakingAt: 0), level(peakingAt: 1 / 3), level(peakingAt: 2 / 3))
  }

  private static func bytes(_ levels: SIMD3<Double>) -> SIMD3<Double> {
    (levels.clamped(lowerBound: .zero, upperBound: .one) * 255 + 1e-9).rounded(.toNearestOrAwayFromZero) / 255
  }
}
