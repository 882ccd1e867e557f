import Foundation
import RetroExport
import Testing

@testable import TestSupport

/// A rig as it was written, painted and measured with no code of the exporter's.
struct PlayedRig {
  struct State: CustomStringConvertible {
    var value = 0.0
    var time = 0.0
    var named: [String: Double] = [:]
    var isIndeterminate = false
    var texts: [String: String] = [:]
    /// Before the zoom.
    var length: Int?
    var color: SIMD3<Double>?

    var description: String {
      "\(isIndeterminate ? "marquee" : "\(value)") \(named) at \(time) s, length \(length ?? 0), \(color ?? .zero)"
    }
  }

  let scene: Scene
  let pages: [Bitmap]
  let summary: RigSummary
  let notices: [String]
  let tableBytes: Int
  private let stored: StoredRig
  private let framesPerSecond: Double

  var bar: [String: Any] { stored.keys }
  /// The lengths that it can have, before the zoom.
  var lengths: [Int] { numbers(bar["lengths"]).map { Int($0 / stored.zoom) } }

  init(_ scene: Scene, framesPerSecond: Double = 4, configure: (inout RigOptions) -> Void = { _ in }) throws {
    let scratch = try Scratch()
    var notices: [String] = []
    var exporter = Exporter(scene)
    exporter.onNotice = { notices.append($0) }
    var options = RigOptions()
    options.framesPerSecond = framesPerSecond
    configure(&options)
    summary = try exporter.writeRig(to: scratch["rig.png"], options: options)
    let bytes = try scratch.bytes("rig.json")
    let root = try #require(JSONSerialization.jsonObject(with: Data(bytes)) as? [String: Any])
    pages = try #require(root["pages"] as? [String]).map(scratch.bitmap)
    stored = try StoredRig(root, bar: "bar")
    tableBytes = bytes.count
    self.scene = scene
    self.notices = notices
    self.framesPerSecond = framesPerSecond
  }

  func quads(_ state: State) throws -> [[Double]] {
    let rules = try scene.valueRules.get()
    func value(_ index: Int) -> Double {
      index == 0
        ? (state.isIndeterminate ? 0 : state.value)
        : state.named[rules[index].name] ?? rules[index].shown(nil, valueAt: value)
    }
    var inputs = RigInputs()
    inputs.values = rules.indices.map(value)
    inputs.time = state.time
    inputs.isIndeterminate = state.isIndeterminate
    inputs.length = state.length ?? stored.length
    inputs.color = state.color
    return stored.quads(with: inputs, texts: state.texts)
  }

  /// Red, green and blue over mid grey.
  func shown(_ state: State) throws -> [Float] {
    let (width, height) = try scene(at: state).pixelSize()
    let isSmooth = bar["smooth"] as? Bool == true
    var canvas = [Float](repeating: 128, count: 3 * width * height)
    for quad in try quads(state) {
      let page = pages[Int(quad[0])]
      let factors = [quad[10], quad[11], quad[12], 1].map { Float($0 * quad[9]) }
      func blend(column: Tap, row: Tap) {
        var (red, green, blue, alpha): (Float, Float, Float, Float) = (0, 0, 0, 0)
        var corner = 0
        while corner < 4 {
          let weight =
            (corner & 1 == 0 ? 1 - column.fraction : column.fraction) * (corner < 2 ? 1 - row.fraction : row.fraction)
          if weight > 0 {
            let index = 4 * ((row.source + corner >> 1) * page.width + column.source + corner & 1)
            let share = weight * Float(page.bytes[index + 3]) / 255
            red += share * Float(page.bytes[index])
            green += share * Float(page.bytes[index + 1])
            blue += share * Float(page.bytes[index + 2])
            alpha += share
          }
          corner += 1
        }
        let place = 3 * (row.target * width + column.target)
        canvas[place] = canvas[place] * (1 - alpha * factors[3]) + red * factors[0]
        canvas[place + 1] = canvas[place + 1] * (1 - alpha * factors[3]) + green * factors[1]
        canvas[place + 2] = canvas[place + 2] * (1 - alpha * factors[3]) + blue * factors[2]
      }
      guard quad[13...] == [1, 0] else {
        for pixel in 0..<width * height {
          let (x, y) = (Double(pixel % width) + 0.5 - quad[5], Double(pixel / width) + 0.5 - quad[6])
          let (u, v) = ((quad[13] * x + quad[14] * y) / quad[7], (quad[13] * y - quad[14] * x) / quad[8])
          guard min(u, v) >= 0, max(u, v) < 1 else { continue }
          blend(
            column: tap(pixel % width, at: quad[1] + u * quad[3], isSmooth: isSmooth),
            row: tap(pixel / width, at: quad[2] + v * quad[4], isSmooth: isSmooth))
        }
        continue
      }
      let columns = taps(source: (quad[1], quad[3]), target: (quad[5], quad[7]), isSmooth: isSmooth)
      for row in taps(source: (quad[2], quad[4]), target: (quad[6], quad[8]), isSmooth: isSmooth) {
        for column in columns { blend(column: column, row: row) }
      }
    }
    return canvas
  }

  /// What the compositor draws of this scene or another, in the same form.
  func truth(_ state: State, of other: Scene? = nil) throws -> [Float] {
    let bitmap = try scene(at: state, from: other).bitmap(
      at: Moment(value: state.value, time: state.time, named: state.named))
    return (0..<3 * bitmap.width * bitmap.height).map {
      128 + (Float(bitmap.bytes[$0 / 3 * 4 + $0 % 3]) - 128) * Float(bitmap.bytes[$0 / 3 * 4 + 3]) / 255
    }
  }

  /// Each pixel's worst channel.
  func misses(_ state: State, against other: Scene? = nil) throws -> [Float] {
    let shown = try shown(state)
    let truth = try truth(state, of: other)
    return stride(from: 0, to: shown.count, by: 3).map {
      max(abs(shown[$0] - truth[$0]), abs(shown[$0 + 1] - truth[$0 + 1]), abs(shown[$0 + 2] - truth[$0 + 2]))
    }
  }

  /// Says how a state breaks the bounds, if it does.
  func breach(at state: State) throws -> String? {
    let (width, height) = try scene(at: state).pixelSize()
    let misses = try misses(state)
    // The sums over all that lies above and to the left.
    var sums = [Float](repeating: 0, count: (width + 1) * (height + 1))
    for index in misses.indices {
      let place = (index / width + 1) * (width + 1) + index % width + 1
      sums[place] = misses[index] + sums[place - 1] + sums[place - width - 1] - sums[place - width - 2]
    }
    let (across, down) = (min(8, width), min(8, height))
    var square: Float = 0
    for y in down...height {
      for x in across...width {
        let (lower, upper) = (y * (width + 1) + x, (y - down) * (width + 1) + x)
        square = max(
          square, (sums[lower] - sums[lower - across] - sums[upper] + sums[upper - across]) / Float(across * down))
      }
    }
    let mean = sums[sums.count - 1] / Float(misses.count)
    let isShorter = state.length ?? stored.length < stored.length
    return mean <= (isShorter ? 2 : 1) && square <= 32 ? nil : "\(state): a mean of \(mean), and \(square) in a square"
  }

  /// The breaches at seeded values, lengths and colours in both modes. Times are those at which every loop starts a phase.
  func breaches(count: Int = 12) throws -> [String] {
    var random = SeededRandom(seed: 21)
    let values = [0, 1] + ((try? stops()) ?? [])
    return try (0..<count).compactMap { index in
      func value() -> Double {
        index < 2 ? Double(index) : index % 3 == 0 ? random.pick(values) : pow(random.number(), 2)
      }
      var state = State(value: value(), isIndeterminate: index % 4 == 3 && bar["marquee"] == nil)
      for rule in try scene.valueRules.get().dropFirst() where rule.weights == nil {
        state.named[rule.name] =
          rule.states.map { ValueRule.value(ofState: random.pick(Array($0.indices)), among: $0.count) } ?? value()
      }
      if let least = lengths.first, index % 2 == 0 {
        state.length = Int(random.number(Double(least), 1.5 * Double(stored.length)))
      }
      if bar["recolors"] != nil, index % 3 > 0 {
        state.color = SIMD3(random.number(), random.number(), random.number())
      }
      let shown = try scene(at: state)
      if let period = shown.period {
        let lengths = shown.periods.map { $0 / max(($0 * framesPerSecond).rounded(), 1) }
        let starts = (0..<Int(min(period / lengths[0], 200))).map { Double($0) * lengths[0] }
        state.time = random.pick(
          [0] + starts.filter { time in lengths.allSatisfy { abs(time.remainder(dividingBy: $0)) < 1e-7 } })
      }
      guard try breach(at: state) != nil else { return nil }
      // The moment may have fallen on a jump, which is placed only to a millionth of a second.
      state.time += 2e-6
      return try breach(at: state)
    }
  }

  /// Both sides of every stop that follows a value.
  private func stops() throws -> [Double] {
    try scene.json().matches(of: /"byValue":\s*\[((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*)/).flatMap { list in
      list.1.matches(of: /(?:^|\],)\s*\[\s*([\d.e-]+)/).compactMap { Double($0.1) }
    }.filter { (0...1).contains($0) }.flatMap { [$0, max($0 - 1e-5, 0)] }
  }

  /// A player rounds keyed moves to whole pixels, which the bounds allow.
  private func scene(at state: State, from other: Scene? = nil) throws -> Scene {
    var shown = try (other ?? scene).resized(toLength: state.length ?? stored.length).asRigged
    shown.values = scene.values
    shown.zoom = scene.zoom
    shown.isIndeterminate = state.isIndeterminate
    if let color = state.color { shown.progressColor = Color(red: color.x, green: color.y, blue: color.z) }
    return shown
  }

  private func taps(source: (start: Double, length: Double), target: (start: Double, length: Double), isSmooth: Bool)
    -> [Tap]
  {
    (Int(target.start.rounded())..<Int((target.start + target.length).rounded())).map { line in
      tap(
        line, at: source.start + (Double(line) + 0.5 - target.start) * source.length / target.length, isSmooth: isSmooth
      )
    }
  }

  private typealias Tap = (target: Int, source: Int, fraction: Float)

  private func tap(_ line: Int, at middle: Double, isSmooth: Bool) -> Tap {
    let place = isSmooth ? middle - 0.5 : middle.rounded(.down)
    return (line, Int(place), Float(place - place.rounded(.down)))
  }
}
