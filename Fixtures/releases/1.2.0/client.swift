// A program written against 1.2.0. It must compile and pass against every later release.
import RetroExport

/// Its keys have names that a later release might want for every layer.
struct Gate: LayerKind, ModifiableLayer {
  var from: Double = 0
  var byState: Bool = false
  static let kind: String = "gate"
  static let summary: String = "A mark."
  static var properties: [Property<Self>] {
    [Property("from", \.from, "Where it starts."), Property("byState", \.byState, "Unused.")]
  }

  func drawing(in context: LayerContext) -> Drawing {
    let line: Shape = .path { path in
      path.move(to: Point(x: from, y: 0))
      path.addLine(to: Point(x: from, y: context.frame.maxY))
    }
    return .fill(line.stroked(width: 2), with: .white).transformed(about: Point(x: 0, y: 0), move: Point(x: 1, y: 0))
  }
}

let red: Bitmap.Pixel = Bitmap.Pixel(red: 255, green: 0, blue: 0)
let white: Bitmap.Pixel = Bitmap.Pixel(red: 255, green: 255, blue: 255)

let document: String =
  #"{ "version": 1, "size": [100, 10], "layers": [{ "kind": "gate", "from": 80, "byState": true }] }"#
let registry: LayerRegistry = .standard.registering(Gate.self)
let read: Scene = try Scene(json: Scene(json: document, registry: registry).json(), registry: registry)
precondition(try! read.bitmap(value: 0)[81, 5] == white)

let built: Scene = Scene(width: 100, height: 10)
  .with(color: .red, hasExactFill: true, range: 0...120)
  .with(values: ["trail": .follower(lags: .falls, delay: 0.5, duration: 0.4), "buffer": .input(0.25)])
  .layers {
    ColorLayer(.white).within(.fill).value("trail")
    ColorLayer().within(.fill).opacity(.byValue([0: 1, 1: 0.5], of: "buffer", curve: .hold)).named("body")
    ColorLayer(0x0000FF).frame(x: 90, width: 2, height: 2).copies(2, move: Point(x: 4, y: 0)).rotate(0)
    LabelLayer("", font: Font("5x7", size: 8), rounding: .up).named("counter")
    Gate().opacity(0)
  }
let still: Bitmap = try built.bitmap(at: Moment(value: 0.3, values: ["trail": 0.6]))
precondition(still[29, 5] == red && still[30, 5] == white && still[60, 5].alpha == 0 && still[94, 0].blue == 255)
precondition(try! Compositor(renderer: .cairo).bitmap(of: built, value: 0.3)[29, 5] == red)

let bar: RetroProgressBar = RetroProgressBar(scene: try built.setting(\.opacity, to: 0, ofLayer: "body"))
try bar.scene.set(\LabelLayer.text, to: "{value}", ofLayer: "counter")
try bar.setValue(1)
try bar.advance(by: 1)
try bar.setValue(0.5)
try bar.advance(by: 0.7)
precondition(abs(try! bar.value(named: "trail") - 0.75) < 1e-9 && bar.isAnimating)

let summary: RigSummary = try Exporter(built).writeRig(named: "hp", to: "rig.png", options: RigOptions(format: .love))
precondition(summary.pages.count == 1 && summary.pixelCount > 0)
