import RetroProgressBar
import Testing

/// A user's layer, written with the public API alone.
private struct Notch: LayerKind {
  var position = 0.5
  var width = 2

  static let kind = "notch"
  static let summary = "A mark that turns white once the value reaches it."
  static var properties: [Property<Self>] {
    [Property("position", \.position, in: 0...1, "Where it is."), Property("width", \.width, in: 1...9, "In points.")]
  }

  func drawing(in context: LayerContext) -> Drawing {
    let mark = Rect(x: context.frame.width * position, y: 0, width: Double(width), height: context.frame.height)
    return .fill(.rectangle(mark), with: context.value < position ? Color.black : Color.white)
  }
}

private let inset = 2.0

/// Modifiers that every layer had would hide this file's `inset` here.
private struct Padded: LayerKind {
  static let kind = "padded"
  static let summary = "A box."

  func drawing(in context: LayerContext) -> Drawing { .fill(.rectangle(context.frame.inset(by: inset)), with: .black) }
}

struct CustomLayerTests {
  @Test func aLayerStillSeesItsFilesOwnNames() throws {
    let picture = try Scene { Padded() }.bitmap(value: 0)
    #expect([picture[1, 5].alpha, picture[2, 5].alpha] == [0, 255])
  }

  @Test func aCustomLayerGoesAnywhereInTheTree() throws {
    var onTop = Scene.classic
    onTop.layers.append(Layer(Notch()))
    #expect(try [0.2, 0.8].map { try onTop.bitmap(value: $0)[160, 10].green } == [0, 255])

    var insideTheFill = Scene.classic
    try insideTheFill.updateLayer(named: "progressBackground") { $0.sublayers.append(Layer(Notch())) }
    #expect(try insideTheFill.bitmap(value: 0.2) == Scene.classic.bitmap(value: 0.2))
    #expect(try insideTheFill.bitmap(value: 0.8)[160, 15].red == 255)

    let asMask = try Scene { Layer(ColorLayer(), mask: Layer(Notch())) }.bitmap(value: 0)
    #expect((0..<320).filter { asMask[$0, 5].alpha > 0 } == [160, 161])
  }

  @Test func aRegisteredKindIsReadWrittenAndDescribed() throws {
    let registry = LayerRegistry.standard.registering(Notch.self)
    let document = "{version: 1, layers: [{kind: 'Notch', position: 0.25, width: 3}]}"
    let scene = try Scene(json: Scene(json: document, registry: registry).json(), registry: registry)
    #expect(try (79...83).map { try scene.bitmap(value: 0)[$0, 5].alpha } == [0, 255, 255, 255, 0])
    #expect(throws: RetroBarError.self) { try Scene(json: document.replacing("3", with: "2.5"), registry: registry) }
    #expect(registry.schema.contains(Notch.summary))
    #expect(throws: RetroBarError.self) { try Scene(json: document) }
  }

  @Test func theSevenLayersMakeTheClassicTheme() throws {
    var scene = Scene {
      Layer(BackgroundLayer()) {
        InnerShadowLayer()
        BorderGradientLayer()
      }
      Layer(ProgressBackgroundLayer(), mask: Layer(ProgressMaskLayer())) {
        ShimmerLayer()
        GlareLayer()
      }
    }
    scene.cornerRadius = nil
    scene.borderWidth = 2
    #expect(try scene.bitmap(value: 0.6, time: 0.7) == Scene.classic.bitmap(value: 0.6, time: 0.7))
  }
}
