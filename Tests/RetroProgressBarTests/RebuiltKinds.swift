// The kinds `arc` and `tile` as a user would write them. This file sees the public API alone.
import Foundation
import RetroProgressBar

struct UsersArc: LayerKind {
  var start = 0.0
  var span = 360.0
  var thickness: Double? = 8
  var hasRoundCaps = false
  var colors: [LayerColor] = [.progress]
  var locations: [Double] = []
  var segments = 1
  var gap = 0.0

  static let kind = "arc"
  static let summary = "A ring."
  static var properties: [Property<Self>] {
    [
      Property("start", \.start, ""), Property("span", \.span, in: -360...360, ""),
      Property("thickness", \.thickness, in: 0...1000, ""),
      Property("caps", \.hasRoundCaps, names: ["butt": false, "round": true], ""), Property("colors", \.colors, ""),
      Property("locations", \.locations, in: 0...1, ""), Property("segments", \.segments, in: 1...100, ""),
      Property("gap", \.gap, in: 0...360, ""),
    ]
  }

  func drawing(in context: LayerContext) -> Drawing {
    let isLoop = abs(span) == 360
    let count = gap > 0 ? segments : 1
    let sweep = (abs(span) - gap * Double(isLoop && count > 1 ? count : count - 1)) / Double(count)
    let center = context.frame.center
    let radius = min(context.frame.width, context.frame.height) / 2
    let middle = radius - min(thickness ?? radius, radius) / 2
    let lit = context.litRange(ofLength: sweep * Double(count) * .pi / 180 * middle, isLoop: isLoop)
    let paint = Paint.conicGradient(
      colors.map { $0.resolved(in: context) }, locations: locations, center: center, start: start, span: span,
      smoothsSeam: lit.upperBound >= 1)
    func piece(from offset: Double, through degrees: Double) -> Drawing {
      let sign = span < 0 ? -1.0 : 1
      let shape = Shape.arc(
        center: center, radius: radius, thickness: thickness, start: start + sign * offset, span: sign * degrees,
        hasRoundCaps: hasRoundCaps)
      return .fill(shape, with: paint)
    }
    guard count > 1 else {
      return piece(from: lit.lowerBound * sweep, through: (lit.upperBound - lit.lowerBound) * sweep)
    }
    return .group(
      (0..<count * (isLoop ? 2 : 1)).map { index in
        let from = min(max(lit.lowerBound * Double(count) - Double(index), 0), 1)
        let to = min(max(lit.upperBound * Double(count) - Double(index), 0), 1)
        let first = (isLoop ? gap / 2 : 0) + Double(index % count) * (sweep + gap)
        return to - from < 1e-6 ? .empty : piece(from: first + from * sweep, through: (to - from) * sweep)
      })
  }
}

struct UsersTile: LayerKind {
  var colors: [LayerColor] = [.progress]
  var width = 8.0
  var aspect = 0.0
  var gap = 0.0
  var slant = 0.0
  var period: Double?
  var movesBackwards = false
  var advancesInBlocks = false
  var count: Int?

  static let kind = "tile"
  static let summary = "Stripes or blocks."
  static var properties: [Property<Self>] {
    [
      Property("colors", \.colors, ""), Property("width", \.width, ""), Property("aspect", \.aspect, ""),
      Property("gap", \.gap, ""), Property("slant", \.slant, ""), Property("period", \.period, in: 0.1...10, ""),
      Property("movesBackwards", \.movesBackwards, ""), Property("advancesInBlocks", \.advancesInBlocks, ""),
      Property("count", \.count, in: 1...100, ""),
    ]
  }

  func drawing(in context: LayerContext) -> Drawing {
    let frame = context.frame
    let grid = context.grid
    let gap = grid.snap(thickness: gap)
    let pitch =
      count.map { (frame.width + gap) / Double($0) } ?? grid.snap(thickness: width + aspect * frame.height) + gap
    let colors = (colors.count == 1 ? colors + colors : colors).map { $0.resolved(in: context) }
    if let count, grid.snaps {
      let edges = (0...count).map { grid.snap(frame.x + pitch * Double($0) + 1e-9) }
      return .group(
        (advancesInBlocks ? lit(of: count, pitch: pitch, in: context) : 0..<count).map { index in
          let block = Rect(
            x: edges[index], y: frame.y, width: edges[index + 1] - gap - edges[index], height: frame.height)
          return .fill(
            .rectangle(block), with: .gradient(colors, from: Point(x: block.x, y: 0), to: Point(x: block.maxX, y: 0)))
        })
    }
    let share = (pitch - gap) / pitch
    let places = colors.indices.map { Double($0) / Double(colors.count - 1) * share }
    let lap = period.map { context.time.truncatingRemainder(dividingBy: $0) / $0 } ?? 0
    let start = Point(x: frame.x + grid.snap(lap * pitch * (movesBackwards ? -1 : 1), .down), y: frame.y)
    let across = Point(x: cos(slant * .pi / 180), y: sin(slant * .pi / 180))
    let paint = Paint.gradient(
      colors + (gap > 0 ? [colors[colors.count - 1], .clear] : []),
      locations: places + (gap > 0 ? [share, share] : []),
      from: start, to: Point(x: start.x + across.x * (pitch * across.x), y: start.y + across.y * (pitch * across.x)),
      repeats: true)
    guard advancesInBlocks else { return .fill(context.bleedingFrame, with: paint) }
    let lit = lit(of: count, pitch: pitch, in: context)
    let early = count == nil ? 0 : gap / 2
    let left = max(frame.x + Double(lit.lowerBound) * pitch - early, frame.x)
    let right = min(frame.x + Double(lit.upperBound) * pitch - early, frame.maxX)
    let rect = Rect(x: left, y: frame.y, width: right - left, height: frame.height)
    return .fill(.rectangle(context.bleeding(rect)), with: paint)
  }

  private func lit(of count: Int?, pitch: Double, in context: LayerContext) -> Range<Int> {
    func block(after x: Double) -> Int {
      min(max(Int(((x - context.frame.x) / pitch - 1e-9).rounded(.up)), 0), count ?? .max)
    }
    guard let count, !context.isIndeterminate else {
      return block(after: context.fill.x)..<block(after: context.fill.maxX)
    }
    let whole = Int(context.value * Double(count) * (1 + 1e-7))
    return 0..<(context.value == 1 ? count : context.value == 0 ? 0 : max(min(whole, count - 1), 1))
  }
}

/// One key of each other type that the library's kinds have.
struct UsersSampler: LayerKind {
  var point = Point(x: 0, y: 0)
  var rect: Rect?
  var insets: Insets?
  var data: PathData?
  var image: ImageSource?
  var font: Font.File?

  static let kind = "sampler"
  static let summary = "Holds keys."
  static var properties: [Property<Self>] {
    [
      Property("point", \.point, ""), Property("rect", \.rect, ""), Property("insets", \.insets, ""),
      Property("d", \.data, ""), Property("image", \.image, ""), Property("font", \.font, ""),
    ]
  }

  func drawing(in context: LayerContext) throws -> Drawing {
    let top = context.range?.upperBound ?? 0
    let line = data.map { Drawing.fill(.path($0).stroked(width: top), with: Color.black) } ?? .empty
    return line.transformed(rotate: try 90 * context.value(named: "Turn"), about: point)
  }
}
