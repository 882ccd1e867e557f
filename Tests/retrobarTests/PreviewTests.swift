import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct PreviewTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func shownPicture(in browser: Browser) throws -> Bitmap {
    try Bitmap(png: browser.evaluate("document.querySelector('.bar').src.split(',')[1]").base64Bytes)
  }

  private func move(_ slider: String, to position: Int, in browser: Browser) throws {
    try browser.evaluate(
      "{ const s = document.getElementById('\(slider)'); s.value = \(position); s.dispatchEvent(new Event('input')); }")
  }

  /// Saves as editors do, by renaming.
  private func save(_ keys: String) throws {
    rename(try scratch.write("{ version: 1, size: [80, 16], \(keys) }", to: "draft"), scratch["scene.json"])
  }

  @Test(arguments: Scene.themeNames) func aPageIsSmallAndFetchesNothing(theme: String) throws {
    try scratch.retrobar("preview \(theme) --scale 2 -o page.html")
    let page = Data(try scratch.bytes("page.html"))
    let isSelfContained = page.range(of: Data("://".utf8)) == nil
    #expect((10_000..<5_000_000).contains(page.count) && isSelfContained)
  }

  @Test(.needs("chromium")) func theKeyboardMovesTheSlidersAndTheCommandRendersWhatShows() throws {
    try scratch.retrobar("preview classic xp --size 80x16 --color #f80 -o page.html")
    let browser = try Browser(opening: scratch["page.html"])
    try move("time", to: 23, in: browser)
    try move("value", to: 29, in: browser)
    for slider in ["value", "time"] {
      try browser.evaluate("document.getElementById('\(slider)').focus()")
      try browser.press("ArrowRight", code: 39)
    }
    let command = try browser.evaluate("document.querySelector('.command code').textContent").string
    #expect(command == "retrobar render classic --size 80x16 --color '#f80' --value 30% --time 0.8 -o bar.png")
    try scratch.shell(command ?? "")
    try expectAlike(shownPicture(in: browser), scratch.bitmap("bar.png"))

    try browser.evaluate("document.getElementById('play').focus()")
    try browser.press("Enter", code: 13, text: "\r")
    try browser.wait(for: "document.getElementById('time').value != 24")
    #expect(
      try browser.evaluate("[...document.querySelectorAll('.layers')].map(l => l.children.length)").items.map(\.integer)
        == [7, 5])
    try browser.call(
      "Emulation.setDeviceMetricsOverride", ["width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true])
    #expect(try browser.evaluate("document.documentElement.scrollWidth").integer == 360)
    #expect(browser.consoleErrors == [])
  }

  @Test func watchingATallSceneGivesNoAdviceMeantForAWideOne() throws {
    try scratch.write("{ version: 1, size: [16, 60] }", to: "tall.json")
    let words = "preview tall.json --direction up --watch --quiet -o page.html".split(separator: " ").map(String.init)
    let watcher = try Running([retrobarPath] + words, in: scratch)
    try waitUntil("the page is written") { try scratch.names().contains("page.html") }
    watcher.send(SIGINT)
    #expect(try watcher.finish().errors == "")
  }

  @Test(.needs("chromium")) func anOddLayerNameShowsAsText() throws {
    try save("layers: [{ kind: 'color', name: '</script><b>' }]")
    try scratch.retrobar("preview scene.json -o page.html")
    let browser = try Browser(opening: scratch["page.html"])
    #expect(try browser.evaluate("document.querySelector('.name').textContent").string == "</script><b>")
    #expect(try browser.evaluate("document.querySelectorAll('b').length").integer == 0 && browser.consoleErrors == [])
  }

  @Test(.needs("chromium")) func editsArriveAndErrorsComeAndGo() throws {
    func saveImage(red: UInt8) throws {
      try Bitmap(width: 1, height: 1, bytes: [red, 0, 0, 255]).writePNG(to: scratch["tint.png"])
    }
    try saveImage(red: 10)
    try save("color: 'red'")
    let watcher = try Running([retrobarPath, "preview", "scene.json", "--watch", "-o", "my page.html"], in: scratch)
    try waitUntil("the page is written") { try scratch.names().contains("my page.html") }
    let browser = try Browser(opening: scratch["my page.html"])
    try move("time", to: 0, in: browser)
    try move("value", to: 37, in: browser)

    try save("color: 'green'")
    let green = try Scene(contentsOfFile: scratch["scene.json"]).bitmap(value: 0.37)
    try waitUntil("the edit arrives") { try shownPicture(in: browser) == green }

    try save("color: 'gren'")
    try browser.wait(for: "document.getElementById('error').innerText.includes(\"did you mean 'green'\")")
    try expectAlike(shownPicture(in: browser), green)

    try save("layers: [{ kind: 'image', path: 'tint.png' }]")
    try browser.wait(for: "document.getElementById('error').hidden")
    try saveImage(red: 200)
    try waitUntil("the image arrives") { try shownPicture(in: browser)[5, 5].red == 200 }
    #expect(
      try browser.evaluate("document.getElementById('value').value").string == "37" && browser.consoleErrors == [])

    watcher.send(SIGINT)
    #expect(try watcher.finish().status == 0)
    #expect(try scratch.names() == ["my page.html", "scene.json", "tint.png"])
  }
}
