import RetroSnapshot
import Testing

@testable import TestSupport

struct LayerTreeTests {
  private let scratch: Scratch
  private let scene: Scene

  init() throws {
    scratch = try Scratch()
    scene = try Scene(
      keys: "values: { buffer: 0.2 }, color: { byValue: [[0, 'black'], [1, 'red']] }",
      layers: "{ kind: 'color', within: 'fill', value: 'buffer' }, { kind: 'label', font: '5x7', outlineWidth: 1 }")
  }

  @Test func aLiveBarIsShownAsItIs() throws {
    let bar = RetroProgressBar(scene: scene)
    try bar.setValue(0.5)
    try bar.setValue(0.9, named: "buffer")
    let snapshots = [Snapshot.layerTree(of: bar), .bar(bar)]
    let frame = try bar.bitmap()
    try bar.setValue(0, named: "buffer")
    for snapshot in snapshots {
      _ = try snapshot.verify(against: scratch["bar.\(snapshot.pathExtension)"], record: .all)
    }
    try expectAlike(scratch.bitmap("bar.png"), frame)
    #expect(
      try scratch.text("bar.txt") == """
        scene color='#800000' trackColor='#ffffff'
        color (0, 0, 90 × 20) value=0.9
        label (0, 0, 100 × 20) shows='50%'

        """)
  }

  @Test func aChangeOfTextOrColorFails() throws {
    _ = try Snapshot.layerTree(of: scene, value: 0.5).verify(against: scratch["tree.txt"], record: .all)
    let failure = try Snapshot.layerTree(of: scene, value: 1).verify(against: scratch["tree.txt"], record: .never)
    #expect(failure?.description.contains("+ 1: scene color='#ff0000'") == true)
    #expect(failure?.description.hasSuffix("shows='100%'") == true)
  }

  @Test func aGoldenOfAnEarlierReleaseIsHeldToWhatItHas() throws {
    let released = "color (0, 0, 20 × 20) value=0.2\nlabel (0, 0, 100 × 20)\n"
    let golden = try scratch.write(released, to: "tree.txt")
    #expect(try Snapshot.layerTree(of: scene, value: 0.5).verify(against: golden, record: .failed) == nil)
    #expect(try scratch.text("tree.txt") == released)
    let moved = Snapshot.layerTree(of: scene, at: Moment(value: 0.5, values: ["buffer": 0.3]))
    #expect(try moved.verify(against: golden, record: .never) != nil)
  }
}
