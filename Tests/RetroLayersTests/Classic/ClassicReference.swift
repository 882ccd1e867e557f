import Foundation
import RetroProgressBar

/// The classic bar worked out from its formulas by sampling points, with none of the library's drawing code.
struct ClassicReference {
  private typealias Premultiplied = SIMD4<Double>

  let scene: Scene
  let value: Double
  let time: Double

  func bitmap() throws -> Bitmap {
    let width = scene.size.width
    let height = scene.size.height
    let border = scene.borderWidth
    let radius = min(scene.cornerRadius ?? .infinity, width / 2, height / 2)
    let filled = max(0, width * value - border)
    let outline = box(0, 0, width, height, radius)
    let rim = box(-5, -4, width + 10, height + 10, radius)
    let opening = box(0, 1, width, height, radius)
    let track = box(border / 2, border / 2, width - border, height - border, radius - border / 2)
    let fill = box(border / 2 + filled - width, border / 2, width, height - border, radius - border / 2)
    let strip = box((3 + border) / 2, 0, filled - 3, height / 2, radius / 2)
    let peak = (3 + border) / 2 + (filled - 3) * (-0.5 + 2 * min(time.truncatingRemainder(dividingBy: 4.5), 1.5) / 1.5)
    func band(_ x: Double, _ y: Double) -> Double {
      strip(x, y) ? 0.7 * max(0, 1 - abs(x - peak) / ((filled - 3) / 2)) : 0
    }
    let shadow = blurred(sigma: 3) { rim($0, $1) && !opening($0, $1) ? 1 : 0 }
    let glow = blurred(sigma: 5, band)
    let color = scene.progressColor
    let shades = [color.lightened(by: 0.3), color, color.darkened(by: 0.5)]

    let columns = Int((width * scene.scale).rounded())
    let rows = Int((height * scene.scale).rounded())
    var bytes: [UInt8] = []
    for index in 0..<columns * rows {
      let sum = samples(column: index % columns, row: index / columns).reduce(Premultiplied()) { sum, point in
        let (x, y) = point
        guard outline(x, y) else { return sum }
        var pixel = over(ramp([scene.trackColor], 0), [0, 0, 0, 0.5 * shadow[index]])
        if !track(x, y) { pixel = over(pixel, ramp(scene.borderColors, y / height)) }
        guard track(x, y), fill(x, y) else { return sum + pixel }
        let whites = [glow[index], band(x, y), strip(x, y) ? 0.3 : 0].map(Premultiplied.init(repeating:))
        return sum + ([ramp(shades, y / height)] + whites).reduce(pixel, over)
      }
      let straight = [sum.x, sum.y, sum.z].map { $0 / max(sum.w, 1e-9) } + [sum.w / 16]
      bytes += straight.map { UInt8((min($0, 1) * 255).rounded()) }
    }
    return try Bitmap(width: columns, height: rows, bytes: bytes)
  }

  private func samples(column: Int, row: Int) -> [(Double, Double)] {
    // Each of the sixteen has a row and a column of its own, which measures level edges finely.
    (0..<16).map {
      let offsets = ((Double($0) + 0.5) / 16, (Double($0 * 5 % 16) + 0.5) / 16)
      return ((Double(column) + offsets.0) / scene.scale, (Double(row) + offsets.1) / scene.scale)
    }
  }

  private func box(_ left: Double, _ top: Double, _ width: Double, _ height: Double, _ corner: Double)
    -> (Double, Double) -> Bool
  {
    let radius = max(0, min(corner, width / 2, height / 2))
    return { x, y in
      let outside = (abs(x - left - width / 2) - width / 2 + radius, abs(y - top - height / 2) - height / 2 + radius)
      return hypot(max(outside.0, 0), max(outside.1, 0)) <= radius
    }
  }

  private func over(_ below: Premultiplied, _ above: Premultiplied) -> Premultiplied { above + below * (1 - above.w) }

  private func ramp(_ colors: [Color], _ position: Double) -> Premultiplied {
    let place = min(position, 1) * Double(colors.count - 1)
    let ends = [place.rounded(.down), place.rounded(.up)].map { colors[Int($0)] }
      .map { SIMD4($0.red, $0.green, $0.blue, $0.alpha) }
    let mixed = ends[0] + (ends[1] - ends[0]) * (place - place.rounded(.down))
    return Premultiplied(mixed.x, mixed.y, mixed.z, 1) * mixed.w
  }

  /// The Gaussian blur of `alpha`, for each pixel. Sources reach at most 6 points beyond the bar.
  private func blurred(sigma: Double, _ alpha: (Double, Double) -> Double) -> [Double] {
    let size = [scene.size.width, scene.size.height].map { Int(($0 * scene.scale).rounded()) }
    let margin = Int(6 * scene.scale) + 2
    let spread = sigma * scene.scale
    let weights = (0...size[0] + size[1] + margin).map {
      exp(-pow(Double($0) / spread, 2) / 2) / spread / sqrt(2 * .pi)
    }
    func blur(_ line: [Double], to count: Int) -> [Double] {
      (0..<count).map { at in line.indices.reduce(0) { $0 + line[$1] * weights[abs($1 - margin - at)] } }
    }
    let rows = (-margin..<size[1] + margin).map { row in
      let source = (-margin..<size[0] + margin).map { samples(column: $0, row: row).map(alpha).reduce(0, +) / 16 }
      return blur(source, to: size[0])
    }
    let columns = (0..<size[0]).map { x in blur(rows.map { $0[x] }, to: size[1]) }
    return (0..<size[0] * size[1]).map { columns[$0 % size[0]][$0 / size[0]] }
  }
}
