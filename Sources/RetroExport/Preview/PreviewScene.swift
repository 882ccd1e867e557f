import RetroPlatform
import RetroProgressBar

/// Renders the pictures and the metadata that the preview page needs for one scene.
///
/// Every value at every time would take tens of megabytes, so each value gets as many times as the size budget allows.
/// Every tenth percentage gets more, and the page's initial value gets all of them.
struct PreviewScene {
  private static let pictureBytes: Double = 2_700_000
  private static let pixelsToRender: Double = 40_000_000
  /// Sampling strides through the times, from finest to coarsest: one for every tenth percentage, and one for the rest.
  private static let strides: [(Int, Int)] = [
    (1, 1), (1, 2), (1, 3), (1, 4), (1, 6), (2, 6), (2, 10), (3, 15), (5, 30), (10, 300),
  ]

  /// A time to render. `holds` means that the scene is static from then on, so the picture is valid until
  /// the next instant.
  private typealias Instant = (time: Double, holds: Bool)

  private let subject: Preview.Subject
  private let fraction: Double
  private let jobs: Int
  private let instants: [Instant]
  private var scene: Scene { subject.scene }

  init(_ subject: Preview.Subject, fraction: Double, jobs: Int) throws {
    self.subject = subject
    self.fraction = fraction
    self.jobs = jobs
    let period = subject.scene.period ?? 0
    let count = Int((period * 30).rounded().clamped(to: 1...300))
    var instants: [Instant] = []
    var constantUntil: Double = 0
    let evaluator: SceneEvaluator = try SceneEvaluator(subject.scene)
    for index in 0..<count {
      // Times are whole milliseconds, so that the command on the page reproduces exactly this frame.
      let time = (period * Double(index) / Double(count) * 1000).rounded() / 1000
      guard time >= constantUntil else { continue }
      // All values share these times, so a time is kept if the scene changes at any value.
      constantUntil = .infinity
      for value in Self.values(count: 101) where constantUntil > time {
        constantUntil = min(
          constantUntil, try evaluator.nextChange(after: Moment(value: value, time: time)) ?? .infinity)
      }
      instants.append((time, constantUntil > time))
    }
    self.instants = instants
  }

  func json(includingMotion: Bool) throws -> JSON {
    let (width, height) = try scene.pixelSize()
    let moving = instants.filter { !$0.holds }
    let liveliest = moving.isEmpty ? 0 : moving[moving.count / 2].time
    let sampleBytes = try scene.bitmap(value: 0.6, time: liveliest).png().count
    let work = Double(width * height) * max(1, Double(try scene.resolvedLayers(value: 0).count) / 16)
    let allRoom = Int(fraction * min(Self.pictureBytes / Double(sampleBytes), Self.pixelsToRender / work))
    let played = try timelineFrames(atMost: includingMotion ? allRoom / 2 : 0)
    let room = allRoom - played.count
    let values = scene.isIndeterminate ? [0] : Self.values(count: [101, 21, 11].first { $0 <= room } ?? 3)
    let opening = 2 * instants.count <= room ? (try scene.stillMoment().value * 100).rounded() : nil
    let plans = Self.strides.lazy.map { fine, coarse in
      values.map { ($0 * 100).rounded() }.map {
        instants(everyNth: $0 == opening ? 1 : Int($0) % 10 == 0 ? fine : coarse)
      }
    }
    let plan = plans.first { includingMotion && $0.joined().count <= room } ?? values.map { _ in [instants[0]] }

    var pictures = Pictures()
    let frames =
      zip(values, plan).flatMap { value, instants in
        instants.map { FrameSequence.Frame(value: value, time: $0.time) }
      } + played
    var exporter = Exporter(scene)
    exporter.jobs = jobs
    var numbers: [Int] = []
    try FramePipeline(exporter).run(frames.indices) { worker, index in
      try worker.bitmap(of: frames[index]).png()
    } consume: { _, png in
      numbers.append(pictures.add(png))
    }
    var next = numbers.makeIterator()
    let rows: [JSON] = zip(values, plan).map { value, instants in
      [
        "value": .number(value),
        "frames": .array(instants.map { [.number($0.time), .integer(next.next() ?? 0), .boolean($0.holds)] }),
      ]
    }
    let timeline: [JSON] = played.map { [.number($0.time), .integer(next.next() ?? 0), .number($0.value)] }
    let layers = try layers(at: liveliest, room: room, pictures: &pictures)
    return [
      "title": .string(subject.title), "command": .string(subject.arguments.map(\.shellWord).joined(separator: " ")),
      "width": .integer(width), "height": .integer(height), "scale": .number(scene.scale),
      "period": .number(scene.period ?? 0),
      "indeterminate": .boolean(scene.isIndeterminate), "value": .number(try scene.stillMoment().value),
      "rows": .array(rows),
      "timeline": .array(timeline), "tree": layers, "pictures": .strings(pictures.encoded),
    ]
  }

  /// The scene's own timeline with its followers, at up to 30 frames a second.
  private func timelineFrames(atMost room: Int) throws -> [FrameSequence.Frame] {
    guard !scene.steps.isEmpty, room >= 2 else { return [] }
    let playback = try Playback(scene.timeline(), in: scene)
    let last = Int(min(playback.end * 30 + 1, Double(min(room, 900) - 1)))
    return (0...last).map { index in
      let moment = playback.moment(at: (playback.end * Double(index) / Double(last) * 1000).rounded(.up) / 1000)
      return FrameSequence.Frame(value: moment.value, time: moment.time, named: moment.named)
    }
  }

  private func instants(everyNth stride: Int) -> [Instant] {
    instants.enumerated().filter { $0.offset % stride == 0 || $0.element.holds }.map(\.element)
  }

  /// Renders each layer by itself, at a few values.
  private func layers(at time: Double, room: Int, pictures: inout Pictures) throws -> JSON {
    let properties = try scene.propertiesOfEachLayer()
    let values =
      scene.isIndeterminate || 11 * properties.count > 2 * room
      ? [try scene.stillMoment().value] : Self.values(count: 11)
    let compositor = Compositor()
    var known: [Drawing: Int] = [:]
    let views: [JSON] = try values.map { value in
      let alone = zip(
        try scene.resolvedLayers(value: value, time: time),
        try scene.compositionsOfEachLayer(at: Moment(value: value, time: time)))
      let layers: [JSON] = try alone.map { layer, composition in
        let picture = try known[composition.drawing] ?? pictures.add(compositor.bitmap(of: composition).png())
        known[composition.drawing] = picture
        return ["frame": .string(layer.frame.brief), "picture": .integer(picture)]
      }
      return ["value": .number(value), "layers": .array(layers)]
    }
    let layers: [JSON] = zip(try scene.resolvedLayers(value: 0), properties).map { layer, properties in
      [
        "name": layer.name.map(JSON.string) ?? .null, "kind": .string(layer.kind), "depth": .integer(layer.depth),
        "isMask": .boolean(layer.isMask), "isShown": .boolean(layer.isShown), "properties": properties,
      ]
    }
    return ["time": .number(time), "layers": .array(layers), "views": .array(views)]
  }

  private static func values(count: Int) -> [Double] { (0..<count).map { Double($0) / Double(count - 1) } }

}

/// PNG files in Base64, each stored once.
private struct Pictures {
  private(set) var encoded: [String] = []
  private var numbers: [String: Int] = [:]

  mutating func add(_ png: [UInt8]) -> Int {
    let text = Data(png).base64EncodedString()
    if let number = numbers[text] { return number }
    numbers[text] = encoded.count
    encoded.append(text)
    return encoded.count - 1
  }
}
