import Foundation
import RetroProgressBar
import Testing

@testable import RetroLayers
@testable import TestSupport

struct ColorTests {
  @Test(arguments: [
    ("#007AFF", [0, 122, 255, 255]), (" #f80 ", [255, 136, 0, 255]), ("#f808", [255, 136, 0, 136]),
    ("#11223344", [17, 34, 51, 68]), ("RebeccaPurple", [102, 51, 153, 255]), ("transparent", [0, 0, 0, 0]),
    ("rgb(1, 2, 3)", [1, 2, 3, 255]), ("RGBA(100%, 0%, 20%, 0.2)", [255, 0, 51, 51]),
    ("rgb(300 -4 7 / 40%)", [255, 0, 7, 102]), ("hsl(120 100% 25%)", [0, 128, 0, 255]),
    ("hsl(-0.5turn, 100%, 50%)", [0, 255, 255, 255]), ("hsla(30deg 60% 40% / .6)", [163, 102, 41, 153]),
  ])
  func readsCSS(text: String, channels: [Int]) throws {
    let color = try Color(css: text)
    let found = [color.red, color.green, color.blue, color.alpha].map { (level: Double) in Int((level * 255).rounded())
    }
    #expect(found == channels)
  }

  @Test(arguments: [
    ("oragne", "did you mean 'orange'"), ("007aff", "'#007aff'"), ("#12345", "hex digits"), ("rgb(1 2)", "rgb(0 122"),
    ("rgb(nan 0 0)", "finite"), ("hsl(1e999 0 0)", "finite"), ("", "unknown colour"), ("rgb(0 122 / 50%)", "rgb(0 122"),
    ("rgb(0,,122,255)", "rgb(0 122"), ("rgb(0 1 2 0.5)", "rgb(0 122"),
    ("rgb(0, 1 2)", "rgb(0 122"), ("rgb(0, 1, 2 / 1)", "rgb(0 122"), ("hsl(0 1% 2% /)", "rgb(0 122"),
    ("lab(1, 2, 3)", "rgb(0 122"),
    ("rgb(none, 0, 0)", "rgb(0 122"), ("rgb(1,2,3,)", "rgb(0 122"), ("oklhc(1 0 0)", "'oklch'"),
  ])
  func refusesWhatIsNoColor(text: String, advice: String) {
    expectError(advice) { try Color(css: text) }
  }

  @Test func lighteningAddsAndDarkeningMultiplies() {
    let color = Color(red: 0.25, green: 0.5, blue: 1, alpha: 0.5)
    #expect(color.lightened(by: 0.25) == Color(red: 0.5, green: 0.75, blue: 1, alpha: 0.5))
    #expect(color.darkened(by: 0.5) == Color(red: 0.125, green: 0.25, blue: 0.5, alpha: 0.5))
  }

  @Test(.needs("chromium")) func everyNameAgreesWithChromium() throws {
    let scratch = try Scratch()
    let names = Color.names.keys.sorted()
    let theirs = try Browser(opening: scratch.write("", to: "page.html")).evaluate(
      "{ const c = new OffscreenCanvas(1, 1).getContext('2d'); \(names).map(n => (c.fillStyle = n, c.fillStyle)) }")
    #expect(names.count == 148)
    #expect(try names.map { try Color(css: $0).css } == theirs.items.compactMap(\.string))
  }

  @Test(.needs("chromium")) func everyFunctionAgreesWithChromium() throws {
    var random = SeededRandom(seed: 4)
    func number(_ low: Double, _ high: Double, percent: Double = 0) -> String {
      random.chance(0.08)
        ? "none" : random.chance(0.5) ? random.number(low, high).brief : random.number(percent, 100).brief + "%"
    }
    func hue() -> String { random.pick(["none", "1.3rad", "-0.2turn", "250grad", random.number(-400, 400).brief]) }
    let colors = (0..<80).flatMap { _ in
      [
        "rgb(\(number(-9, 270)) \(number(0, 255)) \(number(0, 255)))",
        "hsl(\(hue()) \(number(0, 100)) \(number(0, 100)))",
        "hwb(\(hue()) \(number(0, 100)) \(number(0, 100)))", "lch(\(number(0, 100)) \(number(0, 120)) \(hue()))",
        "lab(\(number(0, 100)) \(number(-90, 90, percent: -100)) \(number(-90, 90, percent: -100)))",
        "oklab(\(number(0, 1)) \(number(-0.3, 0.3, percent: -100)) \(number(-0.3, 0.3, percent: -100)))",
        "oklch(\(number(0, 1)) \(number(0, 0.3)) \(hue()))",
      ]
    }
    let scratch = try Scratch()
    let theirs = try Browser(opening: scratch.write("", to: "page.html")).evaluate(
      """
      { const c = new OffscreenCanvas(1, 1).getContext('2d');
        \(colors).map(n => (c.fillStyle = n, c.fillRect(0, 0, 1, 1), [...c.getImageData(0, 0, 1, 1).data])) }
      """)
    for (index, text) in colors.enumerated() {
      let color = try Color(css: text)
      let errors = zip([color.red, color.green, color.blue], theirs[index].items).map {
        abs($0 * 255 - Double($1.integer))
      }
      #expect(errors.max() ?? 9 <= 1.01, "\(text)")
    }
  }
}
