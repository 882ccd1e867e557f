import RetroExport
import Testing

@testable import TestSupport

struct MomentTests {
  private let scratch: Scratch
  /// Its only layer is as long as the buffer, of 100 pixels.
  private let scene: Scene
  private let moment = Moment(value: 0.1, values: [" BUFFER ": 0.7])

  init() throws {
    scratch = try Scratch()
    scene = try Scene(keys: "values: { Buffer: 0.2 }", layers: "{ kind: 'color', within: 'fill', value: 'buffer' }")
  }

  @Test func namesAreNormalized() {
    var other = Moment(value: 0.1, time: 0)
    other["Buffer"] = 0.7
    #expect(other == moment)
    #expect(moment["buffer "] == 0.7)
  }

  @Test func aValueThatIsLeftOutIsAsTheSceneStartsIt() throws {
    #expect(try scene.bitmap(at: Moment(value: 0.9)).extent().width == 20)
  }

  @Test func renderingTakesIt() throws {
    #expect(try scene.bitmap(at: moment).extent().width == 70)
    #expect(try scene.resolvedLayers(at: moment)[0].frame.width == 70)
    var bytes = [UInt8](repeating: 0, count: 400 * 20)
    try bytes.withUnsafeMutableBytes {
      try Compositor().render(scene, at: moment, into: $0, stride: 400, format: .rgba)
    }
    #expect(try Bitmap(width: 100, height: 20, bytes: bytes).extent().width == 70)
  }

  @Test(arguments: ["png", "svg", "pdf"]) func aStillTakesIt(type: String) throws {
    var started = scene
    started.values["Buffer"] = .input(0.7)
    try Exporter(scene).writeStill(at: moment, to: scratch["given.\(type)"])
    try Exporter(started).writeStill(value: 0.1, to: scratch["started.\(type)"])
    #expect(try scratch.bytes("given.\(type)") == scratch.bytes("started.\(type)"))
  }

  @Test func anExportTakesAList() throws {
    let frames = try FrameSequence.moments([moment, Moment(value: 0, values: ["buffer": 0.4])])
    try Exporter(scene).writeFrames(frames, to: scratch["out"])
    #expect(try scratch.names(in: "out").map { try scratch.bitmap("out/\($0)").extent().width } == [70, 40])
    #expect(frames[0].moment == moment)
    expectError("no frames") { try FrameSequence.moments([]) }
  }

  @Test func framesPlayedInOneSceneStillShowInAnother() throws {
    let timeline = try Timeline(steps: [Timeline.Step(of: "buffer", at: 0, to: 1)])
    let frames = try FrameSequence.playing(timeline, in: scene, framesPerSecond: 2).limited(to: 1...2)
    try Exporter(.classic).writeFrames(frames, to: scratch["out"])
    #expect(try scratch.names(in: "out") == ["bar_001.png", "bar_002.png"])
  }

  @Test func badNamesAndNumbersAreRefused() throws {
    func draw(_ values: [String: Double]) throws -> Bitmap { try scene.bitmap(at: Moment(value: 0, values: values)) }
    expectError("unknown value 'bufer'", "'buffer'") { try draw(["bufer": 1]) }
    expectError("two spellings") { try draw(["buffer": 1, "Buffer": 0]) }
    expectError("'buffer'", "nan") { try draw(["buffer": .nan]) }
    #expect(try draw(["buffer": 7]).extent().width == 100)
  }

  @Test func aLiveBarHasOne() throws {
    let bar = RetroProgressBar(scene: scene)
    try bar.setValue(1, named: "buffer", duration: 2, animationType: .linear)
    try bar.advance(by: 1)
    #expect(bar.moment.time == 1)
    #expect(try scene.bitmap(at: bar.moment).extent().width == 60)
  }

  @Test(arguments: [
    "value: 'a'", "value: { byTime: [[0, 0.5], [1, 'A']] }", "opacity: { byValue: [[0, 0], [1, 1]], of: 'a' }",
    "color: { byValue: [[0, 'red'], [1, 'blue']], of: 'a' }", "visible: 'never', mask: { kind: 'color', value: 'a' }",
    "pins: [{ anchor: 'left', to: 'bar', constant: { byValue: [[0, 0], [1, 9]], of: 'a' } }]",
  ])
  func onlyTheValueThatNothingReadsGetsAWarning(keys: String) throws {
    let scene = try Scene(keys: "values: { a: 0, Idle: 0 }", layers: "{ kind: 'color', \(keys) }")
    #expect(scene.warnings() == [], "a value that nobody sets does no harm")
    let warnings = scene.warnings(at: Moment(value: 0, values: ["a": 1, "IDLE": 1]))
    #expect(warnings.map { $0.contains("reads the value 'Idle'") } == [true])
  }

  @Test func aFollowerAndTheBarsColorReadValuesToo() throws {
    let keys = "values: { a: 0, b: { of: 'a' } }, color: { byValue: [[0, 'red'], [1, 'blue']], of: 'b' }"
    let moment = Moment(value: 0, values: ["a": 1, "b": 1])
    #expect(try Scene(keys: keys, layers: "{ kind: 'color' }").warnings(at: moment) == [])
  }

  @Test func aValueThatOnlyCodeReadsGetsNoWarning() throws {
    var inner = Layer(ColorLayer())
    inner.within = .fill
    inner.value = .named("buffer")
    var wrapping = scene
    wrapping.layers = [Layer(Painting { [inner] in (try? inner.drawing(in: $0)) ?? .empty })]
    #expect(wrapping.warnings(at: Moment(value: 0, values: ["buffer": 1])) == [])
  }
}
