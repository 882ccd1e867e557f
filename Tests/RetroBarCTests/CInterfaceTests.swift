import CRetroBar
import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

final class CInterfaceTests {
  private var bar: OpaquePointer?
  private var pixels = [UInt8](repeating: 0, count: 4 * 320 * 20)
  private var message: String { String(cString: retrobar_last_error()) }

  init() throws { try #require(retrobar_create(" Classic", &bar) == RETROBAR_OK) }

  deinit { retrobar_destroy(bar) }

  private func render(value: Double, time: Double = 0) -> retrobar_status {
    retrobar_render(bar, value, time, &pixels, pixels.count, 1280, RETROBAR_FORMAT_RGBA)
  }

  @Test func itRendersWhatTheLibraryDoes() throws {
    var width: Int32 = 0
    var height: Int32 = 0
    #expect(render(value: 0.6, time: 0.7) == RETROBAR_OK)
    try expectAlike(Bitmap(width: 320, height: 20, bytes: pixels), Scene.classic.bitmap(value: 0.6, time: 0.7))
    #expect(
      retrobar_set_size(bar, 101, 11, 1.5) == RETROBAR_OK && retrobar_pixel_size(bar, &width, &height) == RETROBAR_OK)
    #expect([width, height] == [152, 17])
    #expect(String(cString: retrobar_version()) == retroProgressBarVersion)
  }

  @Test func theLiveBarAnimatesAndSaysWhatChangedAndWhen() {
    var value = 0.0
    var time = 0.0
    var sleep = 0.0
    var rect = retrobar_rect()
    let statuses = [
      retrobar_set_value(bar, 0.5), retrobar_advance(bar, 2), render(value: 0.5, time: 2),
      retrobar_animate(bar, 0.6, 1, "linear"), retrobar_advance(bar, 0.5), retrobar_current(bar, &value, &time),
      retrobar_changed_rect(bar, &rect), retrobar_advance(bar, 1), retrobar_next_change(bar, &sleep),
    ]
    #expect(statuses.allSatisfy { $0 == RETROBAR_OK })
    #expect([value, time, sleep] == [0.55, 2.5, 1])
    #expect(rect.x == 150 && rect.x + rect.width == 175)
  }

  @Test func badInputGivesAStatusAndAMessage() {
    var other: OpaquePointer?
    let calls: [(call: () -> retrobar_status, message: String)] = [
      ({ retrobar_create(nil, &other) }, "'scene' is NULL"), ({ retrobar_create("xp", nil) }, "'bar' is NULL"),
      ({ retrobar_create("{ nonsense", &other) }, "not valid JSON"), ({ retrobar_create("zp", &other) }, "'xp'"),
      ({ retrobar_create([-1, -2, 0], &other) }, "UTF-8"), ({ retrobar_advance(nil, 1) }, "'bar' is NULL"),
      ({ self.render(value: .nan) }, "nan"), ({ self.render(value: 0, time: .infinity) }, "time"),
      ({ retrobar_set_size(self.bar, 0, 1, 1) }, "above 0"), ({ retrobar_set_size(self.bar, 1e9, 1, 1) }, "limit"),
      ({ retrobar_render(self.bar, 0, 0, nil, 0, 0, RETROBAR_FORMAT_RGBA) }, "'pixels' is NULL"),
      ({ retrobar_render(self.bar, 0, 0, &self.pixels, 9, 1280, RETROBAR_FORMAT_RGBA) }, "too short"),
      ({ retrobar_render(self.bar, 0, 0, &self.pixels, 25_600, 1280, retrobar_format(5)) }, "format 5"),
      ({ retrobar_draw(self.bar, 0, 0, nil) }, "'context' is NULL"), ({ retrobar_advance(self.bar, -1) }, "seconds"),
      ({ retrobar_animate(self.bar, 1, 1, "bouncy") }, "unknown curve"),
      ({ retrobar_next_change(self.bar, nil) }, "NULL"), ({ retrobar_open("/none.json", &other) }, "cannot read"),
      ({ retrobar_update(self.bar, nil) }, "'json' is NULL"),
      ({ retrobar_update(self.bar, "{ colour: 'red' }") }, "'color'"),
      ({ retrobar_follow(self.bar, .nan) }, "nan"), ({ retrobar_set_named(self.bar, "buffer", 1) }, "unknown value"),
      ({ retrobar_render_changes(self.bar, &self.pixels, 9, 1280, RETROBAR_FORMAT_RGBA, nil) }, "too short"),
    ]
    for (call, expected) in calls {
      #expect(call() == (expected.contains("NULL") ? RETROBAR_NULL_POINTER : RETROBAR_FAILED))
      #expect(message.contains(expected))
    }
    #expect(other == nil && render(value: 0.5) == RETROBAR_OK)
  }

  @Test func aFileIsOpenedUpdatedAndGivenItsNamedValues() throws {
    let scratch = try Scratch()
    try Bitmap(width: 1, height: 1, bytes: [9, 8, 7, 255]).writePNG(to: scratch["dot.png"])
    let path = try scratch.write(
      "{ version: 1, values: { b: 0 }, layers: [{ kind: 'color', value: 'b', within: 'fill' }] }", to: "bar.json")
    retrobar_destroy(bar)
    let statuses = [
      retrobar_open(path, &bar), retrobar_set_named(bar, "b", 0.5),
      retrobar_update(bar, "{ extraLayers: [{ kind: 'image', path: 'dot.png', within: 'fill' }] }"),
      render(value: 0.25),
    ]
    let bitmap = try Bitmap(width: 320, height: 20, bytes: pixels)
    #expect(
      statuses.allSatisfy { $0 == RETROBAR_OK } && bitmap.extent().width == 160
        && bitmap.extent { $0.red == 9 }.width == 80)
  }

  @Test(.needs("ffmpeg")) func aHealthBarPlaysTheSameInAnAPNGAndThroughC() throws {
    let scratch = try Scratch()
    let path = fixture("hosts/health.json")
    let decoded = try scratch.shell(
      "retrobar animate '\(path)' --value 1 --step 0.25:17/120:0 --fps 16 -o bar.apng; ffmpeg -i bar.apng -vf fps=16 -f rawvideo -pix_fmt rgba -"
    ).bytes
    retrobar_destroy(bar)
    try #require(retrobar_open(path, &bar) == RETROBAR_OK && retrobar_set_value(bar, 1) == RETROBAR_OK)
    #expect(decoded.count >= 19 * pixels.count)
    for frame in 0..<19 {
      if frame == 4 { retrobar_set_value(bar, 17 / 120) }
      retrobar_render_changes(bar, &pixels, pixels.count, 1280, RETROBAR_FORMAT_RGBA, nil)
      let isSame = decoded.dropFirst(frame * pixels.count).starts(with: pixels)
      #expect(isSame, "frame \(frame)")
      retrobar_advance(bar, 1 / 16)
    }
  }

  @Test func separateHandlesWorkOnSeparateThreads() throws {
    let results = try concurrentMap(count: 8, jobs: 8) { index in
      let host = try CInterfaceTests()
      _ = retrobar_advance(host.bar, Double(-1 - index))
      for frame in 0...50 { _ = host.render(value: Double(frame) / 100, time: Double(index) / 8) }
      return try host.message.hasSuffix("not \(-1 - index)")
        && host.pixels == Scene.classic.bitmap(value: 0.5, time: Double(index) / 8).bytes
    }
    #expect(results == Array(repeating: true, count: 8))
  }
}
