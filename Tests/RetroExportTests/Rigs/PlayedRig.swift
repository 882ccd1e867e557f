import Foundation
import RetroExport
import Testing

@testable import TestSupport

/// A rig as it was written, and a player of it that shares no code with the exporter.
struct PlayedRig {
  struct State: CustomStringConvertible {
    var value = 0.0
    var time = 0.0
    var named: [String: Double] = [:]
    var isIndeterminate = false
    var texts: [String: String] = [:]

    var description: String { "\(isIndeterminate ? "marquee" : "\(value)") \(named) at \(time) s" }
  }

  private indirect enum Item {
    case quad([Double])
    case choice(by: String, period: Double?, at: [Double], steps: [[Item]])
    case flipBook(period: Double, at: [Double], origins: [[Double]?], of: [Item])
    case label(String, baked: [Item], pen: [Double], glyphs: [String: [Any]])

    init(_ json: Any) {
      let keys = json as? [String: Any] ?? [:]
      func items(_ list: Any?) -> [Item] { (list as? [Any] ?? []).map(Item.init) }
      let at = numbers(keys["at"]) ?? []
      let period = (keys["period"] as? NSNumber)?.doubleValue
      if let name = keys["label"] as? String {
        let pen = numbers(["x", "y", "align"].compactMap { keys[$0] }) ?? []
        self = .label(name, baked: items(keys["baked"]), pen: pen, glyphs: keys["glyphs"] as? [String: [Any]] ?? [:])
      } else if let origins = keys["origins"] as? [Any] {
        self = .flipBook(period: period ?? 0, at: at, origins: origins.map(numbers), of: items(keys["of"]))
      } else if let steps = keys["steps"] as? [Any] {
        self = .choice(by: keys["by"] as? String ?? "", period: period, at: at, steps: steps.map(items))
      } else {
        self = .quad(numbers(json) ?? [])
      }
    }
  }

  let scene: Scene
  let pages: [Bitmap]
  let summary: RigSummary
  let notices: [String]
  let bar: [String: Any]
  private let items: [Item]
  private let framesPerSecond: Double

  init(_ scene: Scene, framesPerSecond: Double = 4, configure: (inout RigOptions) -> Void = { _ in }) throws {
    let scratch = try Scratch()
    var notices: [String] = []
    var exporter = Exporter(scene)
    exporter.onNotice = { notices.append($0) }
    var options = RigOptions()
    options.framesPerSecond = framesPerSecond
    configure(&options)
    summary = try exporter.writeRig(to: scratch["rig.png"], options: options)
    let root = try JSONSerialization.jsonObject(with: Data(scratch.bytes("rig.json"))) as? [String: Any]
    pages = try #require(root?["pages"] as? [String]).map(scratch.bitmap)
    bar = try #require((root?["bars"] as? [String: Any])?["bar"] as? [String: Any])
    items = try #require(bar["draw"] as? [Any]).map(Item.init)
    self.scene = scene
    self.notices = notices
    self.framesPerSecond = framesPerSecond
  }

  func quads(_ state: State) -> [[Double]] { resolve(items, state) }

  private func resolve(_ items: [Item], _ state: State) -> [[Double]] {
    func step(_ at: [Double], _ input: Double) -> Int { at.lastIndex { $0 <= input } ?? -1 }
    return items.flatMap { item -> [[Double]] in
      switch item {
      case .quad(let quad):
        return [quad]
      case .choice(let by, let period, let at, let steps):
        let inputs: [String: Double] = ["value": state.value, "indeterminate": state.isIndeterminate ? 1 : 0]
        let input =
          period.map { fmod(state.time + 1e-9, $0) } ?? inputs[by] ?? state.named[String(by.dropFirst(7))] ?? 0
        return resolve(steps[step(at, input)], state)
      case .flipBook(let period, let at, let origins, let of):
        guard let origin = origins[step(at, fmod(state.time + 1e-9, period))] else { return [] }
        return resolve(of, state).map { quad in
          let head: [Double] = [origin[0], quad[1] + origin[1], quad[2] + origin[2]]
          return head + quad.dropFirst(3)
        }
      case .label(let name, let baked, let pen, let glyphs):
        guard let text = state.texts[name] else { return resolve(baked, state) }
        return spell(text.unicodeScalars.map { glyphs[String($0)] ?? [] }, from: pen)
      }
    }
  }

  private func spell(_ glyphs: [[Any]], from start: [Double]) -> [[Double]] {
    let advances = numbers(glyphs.map { $0[0] }) ?? []
    let left = start[0] - start[2] * advances.reduce(0, +)
    return [1, 2].flatMap { part in
      glyphs.indices.compactMap { index -> [Double]? in
        guard var quad = numbers(glyphs[index][part]) else { return nil }
        quad[5] += advances[..<index].reduce(left, +).rounded()
        quad[6] += start[1]
        return quad
      }
    }
  }

  /// Red, green and blue over mid grey. It takes the nearest pixel of a source, however smooth the bar.
  func shown(_ state: State) throws -> [Float] {
    let (width, height) = try scene.pixelSize()
    var canvas = [Float](repeating: 128, count: 3 * width * height)
    for quad in quads(state) {
      let q = quad.map { Int($0) }
      let page = pages[q[0]]
      for y in (q[6]..<q[6] + q[8]).clamped(to: 0..<height) {
        let row = q[2] + (2 * (y - q[6]) + 1) * q[4] / (2 * q[8])
        var x = max(q[5], 0)
        while x < min(q[5] + q[7], width) {
          let column = q[1] + (2 * (x - q[5]) + 1) * q[3] / (2 * q[7])
          canvas.blend(
            page.bytes, from: row * page.width + column, to: y * width + x, opacity: quad.count > 9 ? quad[9] : 1)
          x += 1
        }
      }
    }
    return canvas
  }

  /// What the compositor draws of this scene or another, in the same form.
  func truth(_ state: State, of other: Scene? = nil) throws -> [Float] {
    var scene = other ?? scene
    scene.isIndeterminate = state.isIndeterminate
    let bitmap = try Compositor().bitmap(
      of: scene.composition(at: Moment(value: state.value, time: state.time, named: state.named)))
    var canvas = [Float](repeating: 128, count: 3 * bitmap.width * bitmap.height)
    for index in 0..<bitmap.width * bitmap.height { canvas.blend(bitmap.bytes, from: index, to: index, opacity: 1) }
    return canvas
  }

  /// Each pixel's worst channel.
  func misses(_ state: State, against other: Scene? = nil) throws -> [Float] {
    let shown = try shown(state)
    let truth = try truth(state, of: other)
    return stride(from: 0, to: shown.count, by: 3).map {
      max(abs(shown[$0] - truth[$0]), abs(shown[$0 + 1] - truth[$0 + 1]), abs(shown[$0 + 2] - truth[$0 + 2]))
    }
  }

  /// Says where it breaks the bounds, at seeded values in both modes. Times are those at which every loop starts a phase.
  func breaches(count: Int = 12) throws -> [String] {
    var random = SeededRandom(seed: 21)
    return try (0..<count).compactMap { index in
      var state = State(value: index < 2 ? Double(index) : pow(random.number(), 2), isIndeterminate: index % 4 == 3)
      for name in scene.values.keys.sorted() { state.named[name] = random.number() }
      var shown = scene
      shown.isIndeterminate = state.isIndeterminate
      if let period = shown.period {
        let lengths = shown.periods.map { $0 / max(($0 * framesPerSecond).rounded(), 1) }
        let starts = (0..<Int(min(period / lengths[0], 200))).map { Double($0) * lengths[0] }
        let shared = starts.filter { time in lengths.allSatisfy { abs(time.remainder(dividingBy: $0)) < 1e-7 } }
        state.time = random.pick([0] + shared)
      }
      let misses = try misses(state)
      let mean = misses.reduce(0, +) / Float(misses.count)
      let near = Double(misses.count { $0 <= 16.5 }) / Double(misses.count)
      return mean <= 1 && near >= 0.98 ? nil : "\(state): a mean of \(mean), and \(near) near"
    }
  }
}

private func numbers(_ list: Any?) -> [Double]? { (list as? [Any])?.map { ($0 as? NSNumber)?.doubleValue ?? .nan } }

extension [Float] {
  fileprivate mutating func blend(_ bytes: [UInt8], from source: Int, to target: Int, opacity: Double) {
    guard bytes[4 * source + 3] > 0 else { return }
    let alpha = Float(bytes[4 * source + 3]) / 255 * Float(opacity)
    self[3 * target] += (Float(bytes[4 * source]) - self[3 * target]) * alpha
    self[3 * target + 1] += (Float(bytes[4 * source + 1]) - self[3 * target + 1]) * alpha
    self[3 * target + 2] += (Float(bytes[4 * source + 2]) - self[3 * target + 2]) * alpha
  }
}
