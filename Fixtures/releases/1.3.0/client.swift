// A program written against 1.3.0. It must compile and pass against every later release.
import RetroExport

let red: Bitmap.Pixel = Bitmap.Pixel(red: 255, green: 0, blue: 0)
let blue: Bitmap.Pixel = Bitmap.Pixel(red: 0, green: 0, blue: 255)
let white: Bitmap.Pixel = Bitmap.Pixel(red: 255, green: 255, blue: 255)

let scene: Scene = Scene(width: 100, height: 10)
  .with(hasExactFill: true)
  .with(values: [
    "status": .states(["normal", "poisoned"]), "hit": .effect(lasting: 2, on: .falls),
    "shield": .input(0.25), "total": .sum(["bar", "shield"]),
  ])
  .keyed(\.progressColor, .byState(["normal": 0xFF0000, "poisoned": 0x0000FF], of: "status"))
  .layers {
    ColorLayer(.white).within(.fill).value("total").from("bar")
    ColorLayer().within(.fill).named("body")
    LabelLayer("", font: Font("5x7", size: 8)).named("counter")
  }
let still: Bitmap = try scene.starting(inState: "poisoned", of: "status").bitmap(value: 0.5)
precondition(still[49, 5] == blue && still[74, 5] == white && still[75, 5].alpha == 0)

let bar: RetroProgressBar = RetroProgressBar(scene: scene).copy()
try bar.setValue(0.5)
precondition(try! bar.bitmap()[49, 5] == red && bar.frame(ofLayer: "body").width == 50)
try bar.setText("50", ofLayer: "counter")
try bar.setState("poisoned", of: "status")
try bar.trigger("hit")
try bar.advance(by: 1)
precondition(try! bar.state(of: "status") == "poisoned" && bar.value(named: "hit") == 0.5)

for format: RigFormat in [.c, .swift, .godot3] {
  var options: RigOptions = RigOptions(format: format)
  options.recolors = true
  options.includesMarquee = false
  options.allowsInexact = false
  let summary: RigSummary = try Exporter(scene).writeRig(named: "hp", to: "hud.png", options: options)
  precondition(summary.pages.count == 1 && summary.pixelCount > 0)
}
