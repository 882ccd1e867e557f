// A program written against 1.1.0. It must compile and pass against every later release.
import RetroExport

/// Its kind and its keys have names that a later release might want for itself.
struct Arrow: LayerKind {
  var frame: Double = 0
  var transform: Bool = false
  var copies: Int = 1

  static let kind: String = "path"
  static let summary: String = "A triangle."
  static var properties: [Property<Self>] {
    [
      Property("frame", \.frame, "Where it starts."), Property("transform", \.transform, "Unused."),
      Property("copies", \.copies, "Unused."),
    ]
  }

  func drawing(in context: LayerContext) -> Drawing {
    let shape: Shape = .path { path in
      path.move(to: Point(x: frame, y: 0))
      path.addLine(to: Point(x: frame + 20, y: 0))
      path.addCurve(to: Point(x: frame, y: 10), control1: Point(x: frame + 20, y: 5), control2: Point(x: frame, y: 10))
      path.close()
    }
    return .fill(shape, with: Paint.radialGradient([.white, .white], in: context.frame))
  }
}

let red: Bitmap.Pixel = Bitmap.Pixel(red: 255, green: 0, blue: 0)
let white: Bitmap.Pixel = Bitmap.Pixel(red: 255, green: 255, blue: 255)

// So have its values.
let document: String = """
  { "version": 1, "size": [100, 10], "color": "red", "exactFill": true, "range": [0, 120],
    "values": { "bar": 0.5, "time": 0, "trail": { "delay": 1, "duration": 1 } },
    "layers": [
      { "kind": "color", "name": "level", "value": "bar", "within": "fill" },
      { "kind": "path", "frame": { "byValue": [[0, 60], [1, 80]] }, "transform": true, "copies": 3 } ] }
  """
let registry: LayerRegistry = .standard.registering(Arrow.self)
let scene: Scene = try Scene(json: Scene(json: document, registry: registry).json(), registry: registry)
let still: Bitmap = try scene.bitmap(value: 1)
precondition(still[49, 5] == red && still[50, 5].alpha == 0 && still[82, 2] == white)
precondition(scene.hasExactFill && scene.range == 0...120 && scene.values["bar"]?.start == 0.5)
precondition(scene.warnings().isEmpty)

let bar: RetroProgressBar = RetroProgressBar(scene: scene)
try bar.setValue(1, named: "bar", duration: 1, animationType: .linear)
try bar.follow(0.5)
try bar.advance(by: 0.5)
precondition(try! bar.value(named: "bar") == 0.75 && bar.value == 0.5)
try bar.update(json: "{ overrides: { level: { color: 'white' } } }", registry: registry)
let buffer: UnsafeMutableRawBufferPointer = .allocate(byteCount: 4000, alignment: 4)
precondition(try! bar.renderChanges(into: buffer, stride: 400, format: .rgba).width == 100)
precondition(buffer.prefix(4).allSatisfy { $0 == 255 })

var arc: ArcLayer = ArcLayer()
arc.span = 180
arc.hasRoundCaps = false
var glowing: Layer = arc.keyed(\.thickness, .byValue([(0, 2), (1, 8)], curve: .hold))
glowing.value = .fixed(1)
glowing.shadow = Layer.Shadow(blur: 1)
glowing.isClipped = false
var ring: Scene = Scene(size: Size(width: 36, height: 36)) { glowing }
  .keyed(\.progressColor, .byTime([(0, Color(hex: 0xFF0000)), (1, .white)]))
ring.margin = Insets(2)
ring.values = ["spare": .input(0.5), "trail": .follower(delay: 0.5)]
ring.palette = try Scene.Palette([Color(hex: 0xFF0000), .white])
ring.dithers = true
ring.zoom = 2
let dial: Bitmap = try ring.bitmap(value: 0)
precondition(dial.width == 72 && dial[60, 36] == red && dial[12, 36].alpha == 0)

let timeline: Timeline = try Timeline(steps: [Timeline.Step(of: "spare", at: 0, to: 1)])
let entries: [SheetEntry] = try [
  SheetEntry("ring", scene: ring, frames: .playing(timeline, in: ring, framesPerSecond: 2)),
  SheetEntry("hp", scene: Scene(theme: "fighter"), frames: .values(2)),
]
try Exporter().writeSheet(of: entries, to: "hud.png")
var skin: ImageLayer = try ImageLayer(ImageSource(contentsOfFile: "hud.png"))
skin.crop = Rect(x: 0, y: 0, width: 16, height: 16)
skin.slice = Insets(4)
skin.repeats = true
precondition(try! Scene { skin }.bitmap(value: 0).width == 320)
