// A program written against 1.0.0. It must compile and pass against every later release.
import RetroExport
import RetroSnapshot

/// Its keys have names that a later release might want for every layer.
struct Notch: LayerKind {
  var value: Double = 0.5
  var shadow: Bool = false
  var color: LayerColor = .fixed(.black)

  static let kind: String = "arc"
  static let summary: String = "A mark."
  static var properties: [Property<Self>] {
    [
      Property("value", \.value, in: 0...2, "Where."), Property("shadow", \.shadow, "Unused."),
      Property("color", \.color, "Its colour."),
    ]
  }

  func drawing(in context: LayerContext) -> Drawing {
    let mark = Rect(x: context.frame.width * value / 2, y: 0, width: 2, height: context.frame.height)
    return .fill(.rectangle(mark), with: color.resolved(in: context))
  }
}

struct Wedge: ProgressAnimatable {
  func drawing(in context: LayerContext) -> Drawing {
    let corners = [Point(x: 0, y: 0), Point(x: context.fill.maxX, y: 0), Point(x: 0, y: context.frame.maxY)]
    let paint = Paint.gradient([.white, context.progressColor], from: corners[0], to: corners[1])
    return Drawing.fill(.polygon(corners), with: paint).withOpacity(0.5).clipped(to: .rectangle(context.track))
  }
}

func axis(of direction: Direction) -> Int {
  switch direction {
  case .right, .left: 0
  case .up, .down: 1
  }
}

let document: String = """
  { "version": 1, "size": [100, 10], "layers": [
    { "kind": "color", "name": "picture", "color": "red", "inset": 2 },
    { "kind": "arc", "value": 1.5, "shadow": true, "within": "picture" } ] }
  """
let registry: LayerRegistry = .standard.registering(Notch.self)
var scene: Scene = try Scene(json: Scene(json: document, registry: registry).json(), registry: registry)
precondition(try! scene.bitmap(value: 0)[72, 3] == Bitmap.Pixel(red: 0, green: 0, blue: 0))
scene.layers.append(Layer(Wedge(), name: "wedge", pins: [Pin(.width, .atMost, to: .track, priority: 750)]))
precondition(axis(of: scene.direction) == 0 && scene.period == nil)

let bar: RetroProgressBar = RetroProgressBar(scene: scene)
var endings: [Bool] = []
try bar.setValueWithAnimation(0.5, duration: 1, animationType: .linear) { endings.append($0) }
try bar.advance(by: 2)
precondition(endings == [true] && bar.value == 0.5 && bar.timeUntilNextChange == nil)
precondition(try! bar.changedRect() == RetroCompositor.PixelRect(x: 0, y: 0, width: 100, height: 10))

let frames: FrameSequence = try .playing(bar.timeline, framesPerSecond: 4)
let exporter: Exporter = Exporter(scene)
try exporter.writeSheet(frames, to: "sheet.png", options: SheetOptions(format: .godot))
try exporter.writeAnimation(frames, to: "bar.apng", plays: 1)
try exporter.writeFrames(frames.limited(to: 4...4), to: "frames")
precondition(try! Snapshot.bitmap(bar.bitmap()).verify(against: "frames/bar_004.png", record: .never) == nil)
