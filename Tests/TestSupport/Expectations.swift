import RetroProgressBar
import Testing

/// Expects one line that holds every fragment.
func expectError(
  _ fragments: String..., sourceLocation: SourceLocation = #_sourceLocation, performing body: () throws -> Any
) {
  guard let message = #expect(throws: RetroBarError.self, sourceLocation: sourceLocation, performing: body)?.description
  else { return }
  #expect(!message.contains("\n"), sourceLocation: sourceLocation)
  for fragment in fragments { #expect(message.contains(fragment), sourceLocation: sourceLocation) }
}

/// Compares pictures without printing all their bytes. Colours are weighted by their alpha.
func expectAlike(
  _ first: Bitmap, _ second: Bitmap, within levels: Double = 0, _ comment: Comment? = nil,
  sourceLocation: SourceLocation = #_sourceLocation
) {
  let sizes = [[first.width, first.height], [second.width, second.height]]
  #expect(sizes[0] == sizes[1], comment, sourceLocation: sourceLocation)
  guard sizes[0] == sizes[1], first != second else { return }
  let largest = first.differences(from: second).max() ?? 0
  #expect(largest <= levels, comment, sourceLocation: sourceLocation)
}

extension Bitmap {
  /// The sum of the alpha, in pixels.
  var coverage: Double { stride(from: 3, to: bytes.count, by: 4).reduce(0) { $0 + Double(bytes[$1]) } / 255 }

  /// The smallest rectangle around the pixels that pass.
  func extent(where passes: (Pixel) -> Bool = { $0.alpha > 0 }) -> PixelRect {
    places.filter { passes(self[$0, $1]) }.reduce(.zero) { $0.union(PixelRect(x: $1.x, y: $1.y, width: 1, height: 1)) }
  }

  var colors: Set<Pixel> { Set(places.map { self[$0, $1] }.filter { $0.alpha > 0 }) }

  var places: [(x: Int, y: Int)] { (0..<width * height).map { ($0 % width, $0 / width) } }

  /// The difference in each premultiplied channel.
  func differences(from other: Bitmap) -> [Double] {
    let mine = bytes
    let theirs = other.bytes
    return mine.indices.map { index in
      let weights = index % 4 == 3 ? (1, 1) : (Double(mine[index | 3]) / 255, Double(theirs[index | 3]) / 255)
      return abs(Double(mine[index]) * weights.0 - Double(theirs[index]) * weights.1)
    }
  }

  func meanDifference(from other: Bitmap) -> Double { differences(from: other).reduce(0, +) / Double(bytes.count) }

  /// The picture with `other` composited over it.
  func covered(by other: Bitmap) -> Bitmap {
    var result = self
    for (x, y) in places {
      let below = self[x, y]
      let above = other[x, y]
      let weights = (Double(below.alpha) * (1 - Double(above.alpha) / 255), Double(above.alpha))
      let alpha = weights.0 + weights.1
      func mix(_ channel: KeyPath<Pixel, UInt8>) -> UInt8 {
        let sum = Double(below[keyPath: channel]) * weights.0 + Double(above[keyPath: channel]) * weights.1
        return alpha > 0 ? UInt8((sum / alpha).rounded()) : 0
      }
      result[x, y] = Pixel(red: mix(\.red), green: mix(\.green), blue: mix(\.blue), alpha: UInt8(alpha.rounded()))
    }
    return result
  }
}

extension Bitmap.Pixel {
  var channels: [Int] { [red, green, blue, alpha].map(Int.init) }
}

extension Scene {
  /// The themes that are nothing but a straight track and its fill.
  static let plainThemes = ["classic", "aqua", "win95", "xp", "aero", "pixel"]

  /// A theme at a size that is quick to render.
  static func small(_ theme: String = "classic", width: Double = 60, height: Double = 16) throws -> Scene {
    var scene = try Scene(theme: theme)
    scene.size = Size(width: width, height: height)
    // The hero's margin would leave no bar.
    if theme == "hero" { scene.margin = 2 }
    return scene
  }

  /// A document of these layers, with any further keys.
  init(width: Int = 100, height: Int = 20, keys: String = "", layers: String) throws {
    try self.init(json: "{ version: 1, size: [\(width), \(height)], layers: [\(layers)], \(keys) }")
  }
}

/// A layer that shows whatever a test makes it.
struct Painting: ProgressAnimatable {
  let draw: @Sendable (LayerContext) -> Drawing

  func drawing(in context: LayerContext) -> Drawing { draw(context) }
}
