import CRetroBar
import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

/// A handle, with the calls that these tests repeat.
private final class Bar: @unchecked Sendable {
  var handle: OpaquePointer?

  init(_ scene: String) throws { try #require(retrobar_create(scene, &handle) == RETROBAR_OK, "\(message)") }

  init(cloning other: Bar) throws { try #require(retrobar_clone(other.handle, &handle) == RETROBAR_OK) }

  deinit { retrobar_destroy(handle) }

  func pixels() -> [UInt8] {
    var width: Int32 = 0
    var height: Int32 = 0
    var value = 0.0
    var time = 0.0
    retrobar_pixel_size(handle, &width, &height)
    retrobar_current(handle, &value, &time)
    var pixels = [UInt8](repeating: 0, count: Int(4 * width * height))
    let status = retrobar_render(handle, value, time, &pixels, pixels.count, 4 * Int(width), RETROBAR_FORMAT_RGBA)
    #expect(status == RETROBAR_OK, "\(message)")
    return pixels
  }

  func frame(of layer: String) -> [Int32] {
    var rect = retrobar_rect()
    #expect(retrobar_layer_frame(handle, layer, &rect) == RETROBAR_OK)
    return [rect.x, rect.y, rect.width, rect.height]
  }

  var isAnimating: Bool {
    var flag: Int32 = -1
    retrobar_is_animating(handle, &flag)
    return flag == 1
  }
}

private var message: String { String(cString: retrobar_last_error()) }

private func hud(text: String = "'Go'", range: String = "[0, 10]") -> String {
  """
  { version: 1, size: [80, 20], scale: 2, exactFill: true, trackInset: 2, range: \(range),
    values: { buffer: 0, trail: { delay: 1, duration: 1 } }, layers: [
    { kind: 'background', layers: [{ kind: 'innerShadow' }] },
    { kind: 'image', path: '\(fixture("art/frame.png"))', slice: 6 },
    { kind: 'color', name: 'Body', within: 'fill', shadow: { blur: 1 } },
    { kind: 'color', within: 'fill', value: 'buffer', opacity: 0.3 },
    { kind: 'group', shadow: {}, mask: { kind: 'color', inset: 1 }, layers: [
      { kind: 'label', name: 'title', font: '5x7', fontSize: 8, text: \(text), frame: [0, 0, 40, 20],
        copies: { count: 2, move: [40, 0], shares: true } }] }] }
  """
}

struct CloneAndLayerTests {
  @Test func aCloneHasTheStateOfItsOriginalAndThenItsOwn() throws {
    var original: Bar? = try Bar(hud())
    retrobar_animate(original?.handle, 1, 2, "linear")
    retrobar_advance(original?.handle, 1)
    retrobar_set_text(original?.handle, "title", "A")
    let before = original?.pixels()
    let clone = try Bar(cloning: #require(original))
    retrobar_set_text(original?.handle, "title", "B")
    retrobar_advance(original?.handle, 1)
    #expect(original?.pixels() != before)
    original = nil
    #expect(clone.pixels() == before)
    #expect(clone.isAnimating)
  }

  @Test(arguments: [hud(), "classic", "fighter", "ring", "aero"])
  func clonesOnSeveralThreadsDrawWhatLoneBarsDo(scene: String) throws {
    @Sendable func play(_ bar: Bar, number: Int) -> [[UInt8]] {
      (0..<6).map { frame in
        if frame > 2 { retrobar_set_value(bar.handle, Double(number + frame) / 10) }
        retrobar_set_text(bar.handle, "title", "\(frame / 2)")
        retrobar_advance(bar.handle, 0.1)
        return bar.pixels()
      }
    }
    let original = try Bar(scene)
    retrobar_set_value(original.handle, 0.5)
    let clones = try (0..<4).map { _ in try Bar(cloning: original) }
    let expected = try clones.indices.map { number in
      let lone = try Bar(scene)
      retrobar_set_value(lone.handle, 0.5)
      return play(lone, number: number)
    }
    DispatchQueue.concurrentPerform(iterations: clones.count) { number in
      let isAlike = play(clones[number], number: number) == expected[number]
      #expect(isAlike)
    }
  }

  @Test func aNewTextOrRangeDrawsAsTheDocumentWould() throws {
    let bar = try Bar(hud(text: "{ byValue: [[0, 'a'], [1, 'b']] }"))
    _ = bar.pixels()
    #expect(retrobar_set_text(bar.handle, " Title", "{max}") == RETROBAR_OK)
    #expect(try bar.pixels() == Bar(hud(text: "'10'")).pixels())
    #expect(retrobar_set_range(bar.handle, 0, 140) == RETROBAR_OK)
    #expect(try bar.pixels() == Bar(hud(text: "'140'")).pixels())
    #expect(retrobar_update(bar.handle, "{ overrides: { title: { text: 'Go' } } }") == RETROBAR_OK)
    #expect(try bar.pixels() == Bar(hud()).pixels())
  }

  @Test func namedValuesAnimateAndFollowersCountAsAnimating() throws {
    let bar = try Bar(hud())
    var buffer = 0.0
    #expect(retrobar_animate_named(bar.handle, "Buffer", 0.8, 2, "linear") == RETROBAR_OK)
    retrobar_advance(bar.handle, 1)
    #expect(retrobar_get_named(bar.handle, "buffer", &buffer) == RETROBAR_OK)
    #expect(buffer == 0.4)
    retrobar_set_value(bar.handle, 1)
    retrobar_advance(bar.handle, 1.5)
    #expect(bar.isAnimating)
    retrobar_advance(bar.handle, 0.5)
    #expect(!bar.isAnimating)
    #expect(try !Bar("spinner").isAnimating)
  }

  @Test func framesAreInThePicturesPixels() throws {
    let bar = try Bar(hud())
    retrobar_set_value(bar.handle, 0.25)
    #expect(bar.frame(of: "track") == [4, 4, 152, 32])
    #expect(bar.frame(of: "body") == [4, 4, 38, 32])
    retrobar_update(bar.handle, "{ direction: 'left', zoom: 2 }")
    #expect(bar.frame(of: "fill") == [236, 8, 76, 64])
  }

  @Test func aLayerThatDrawsNothingStillMoves() throws {
    let bar = try Bar(
      "{ version: 1, margin: 2, layers: [{ kind: 'group', name: 'a', frame: { byTime: [[0, [0, 0, 9, 9]], [1, [80, 0, 9, 9]]] } }] }"
    )
    _ = bar.pixels()
    retrobar_advance(bar.handle, 0.5)
    #expect(bar.frame(of: "a") == [42, 2, 9, 9])
    #expect(bar.frame(of: "bar") == [2, 2, 316, 16])
  }

  @Test func aTextThatWouldFailAtAnotherValueIsRefused() throws {
    let bar = try Bar(hud(range: "[0, 1e12]"))
    #expect(retrobar_set_text(bar.handle, "title", String(repeating: "{value}", count: 100)) == RETROBAR_FAILED)
  }

  @Test func warningsAreLines() throws {
    let bar = try Bar(hud())
    var lines: UnsafePointer<CChar>?
    #expect(retrobar_warnings(bar.handle, &lines) == RETROBAR_OK)
    #expect(try !String(cString: #require(lines)).contains("{nope}"))
    retrobar_set_text(bar.handle, "title", "{nope}")
    retrobar_warnings(bar.handle, &lines)
    #expect(try String(cString: #require(lines)).contains(#/shows '\{nope\}' as it is.*\n/#))
  }

  @Test func badInputGivesAStatusAndAMessageAndChangesNothing() throws {
    let bar = try Bar(hud())
    let before = bar.pixels()
    let handle = bar.handle
    var copy = handle
    var number = 0.0
    var rect = retrobar_rect()
    let calls: [(call: () -> retrobar_status, message: String)] = [
      ({ retrobar_clone(nil, &copy) }, "'bar' is NULL"), ({ retrobar_clone(handle, nil) }, "'copy' is NULL"),
      ({ retrobar_set_text(handle, "titel", "x") }, "'title'"),
      ({ retrobar_set_text(handle, "body", "x") }, "not label"),
      ({ retrobar_set_text(handle, "title", nil) }, "'text' is NULL"),
      ({ retrobar_set_text(handle, "title", [-1, 0]) }, "UTF-8"),
      ({ retrobar_set_text(handle, "title", "é") }, "glyph"),
      ({ retrobar_set_text(handle, "title", String(repeating: "x", count: 100_000)) }, "limit"),
      ({ retrobar_set_range(handle, 5, 5) }, "empty"), ({ retrobar_set_range(handle, 0, .nan) }, "nan"),
      ({ retrobar_layer_frame(handle, "nobody", &rect) }, "unknown layer"),
      ({ retrobar_layer_frame(handle, "fill", nil) }, "'rect' is NULL"),
      ({ retrobar_animate_named(handle, "bufer", 1, 1, nil) }, "'buffer'"),
      ({ retrobar_animate_named(handle, "buffer", 1, -1, nil) }, "duration"),
      ({ retrobar_animate_named(handle, "buffer", .nan, 1, nil) }, "nan"),
      ({ retrobar_animate_named(handle, "buffer", 1, 1, "bouncy") }, "unknown curve"),
      ({ retrobar_get_named(handle, "nobody", &number) }, "unknown value"),
      ({ retrobar_is_animating(handle, nil) }, "'animating' is NULL"),
      ({ retrobar_warnings(nil, nil) }, "'bar' is NULL"),
    ]
    for (call, words) in calls {
      #expect(call() != RETROBAR_OK, "\(words)")
      #expect(message.contains(words))
    }
    #expect(copy == nil)
    #expect(!bar.isAnimating)
    #expect(bar.pixels() == before)
    retrobar_update(handle, "{ trackInset: 2 }")
    #expect(bar.pixels() == before)
  }

  @Test func aStateIsChosenAndAnEffectIsFiredByName() throws {
    let bar = try Bar("hero")
    retrobar_set_value(bar.handle, 1)
    #expect(retrobar_set_state(bar.handle, "status", "poisoned") == RETROBAR_OK)
    #expect(try bar.pixels() == Scene(theme: "hero").starting(inState: "poisoned", of: "status").bitmap(value: 1).bytes)
    #expect(!bar.isAnimating && retrobar_trigger(bar.handle, "hit") == RETROBAR_OK && bar.isAnimating)
    #expect(retrobar_set_state(bar.handle, "status", "burnt") == RETROBAR_FAILED && message.contains("frozen"))
    #expect(retrobar_trigger(bar.handle, nil) == RETROBAR_NULL_POINTER)
  }
}
