import RetroSnapshot
import Testing

@testable import TestSupport

struct EdgeTests {
  private let hold = "{ byValue: [[0, 'red'], [0.3, 'lime']], curve: 'hold' }"

  /// The captions and the frames of a scene of 1000 × 4 pixels, which lie in one column.
  private func cells(keys: String = "", layers: String) throws -> [(caption: Bitmap, frame: Bitmap)] {
    let scratch = try Scratch()
    let scene = try Scene(width: 1000, height: 4, keys: keys, layers: layers)
    _ = try Snapshot.edges(of: scene).verify(against: scratch["edges.png"], record: .all)
    let sheet = try scratch.bitmap("edges.png")
    return try stride(from: 0, to: sheet.height, by: 24).map {
      try (
        sheet.cropped(to: PixelRect(x: 0, y: $0, width: 1000, height: 12)),
        sheet.cropped(to: PixelRect(x: 0, y: $0 + 16, width: 1000, height: 4))
      )
    }
  }

  @Test func theEndsAndBothSidesOfAHeldStopAreShownWithCaptions() throws {
    let cells = try cells(layers: "{ kind: 'color', within: 'fill', color: \(hold) }")
    let marquee = 300
    #expect(cells.map { Int(($0.frame.coverage / 4).rounded()) } == [0, 1, 299, 300, 999, 1000, marquee])
    #expect(cells[2].frame[0, 0].channels == [255, 0, 0, 255])
    #expect(cells[3].frame[0, 0].channels == [0, 255, 0, 255])
    for (cell, text) in zip(cells, ["0%", "0.1%", "29.9%", "30%", "99.9%", "100%", "indeterminate"]) {
      let label = "{ kind: 'label', font: '5x7', fontSize: 8, color: 'white', text: '\(text)' }"
      let alone = try Scene(width: 100, height: 12, layers: label).bitmap(value: 0)
      #expect(cell.caption.places.count { cell.caption[$0, $1].red == 255 } == Int(alone.coverage), "\(text)")
    }
  }

  @Test func aBlendHasNoEdge() throws {
    #expect(try cells(layers: "{ kind: 'color', opacity: { byValue: [[0, 0], [0.3, 0.5], [1, 1]] } }").count == 5)
  }

  @Test func aStopOfAnInputMovesThatInput() throws {
    let cells = try cells(
      keys: "values: { buffer: 0.8 }", layers: "{ kind: 'color', within: 'fill', value: 'buffer', color: \(hold) }")
    #expect(cells.map { $0.frame.extent().width } == [800, 800, 800, 800, 299, 300, 800])
  }

  @Test func copiesThatShareTheValueEachHaveTheStop() throws {
    let layer = "{ kind: 'color', color: \(hold), copies: { count: 2, shares: true } }"
    #expect(try Scene(layers: layer).heldStops() == [nil: [0.15, 0.65]])
  }

  @Test func eachStateIsShown() throws {
    let color = "{ byState: { well: 'red', ill: 'lime' }, of: 'status' }"
    let cells = try cells(
      keys: "values: { status: { states: ['well', 'ill'] } }", layers: "{ kind: 'color', color: \(color) }")
    #expect(cells.map { $0.frame[0, 0].green } == [0, 0, 0, 0, 0, 255, 0])
  }
}
