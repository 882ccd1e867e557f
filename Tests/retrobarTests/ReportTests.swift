import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ReportTests {
  private let scratch: Scratch
  private let odd = "<b>&\"it's #1"

  /// A match, a change in a file with an odd name, a scene that does not read, and an orphan.
  init() throws {
    scratch = try Scratch()
    try scratch.shell("mkdir -p scenes/sub")
    for name in ["a", "sub/\(odd)"] { try scratch.write("{ version: 1, size: [60, 12] }", to: "scenes/\(name).json") }
    try scratch.shell(
      "retrobar verify scenes --record missing || cp -r scenes before; cp scenes/a.png scenes/orphan.png")
    try scratch.write("{ version: 1, size: [60, 12], value: 0.7 }", to: "scenes/sub/\(odd).json")
    try scratch.write("{ version: 1, colour: 1 }", to: "scenes/broken.json")
  }

  private func cases(in folder: String) throws -> String {
    let script =
      "import sys, xml.etree.ElementTree as T\nfor c in T.parse(sys.argv[1]).iter('testcase'): print(c.get('name'), *[p.tag for p in c], end=';')"
    return try scratch.run(["python3", "-c", script, "\(folder)/junit.xml"]).output
  }

  @Test(.needs("python3")) func verifyWritesJUnitAndEachActualPictureEvenAmongTheScenes() throws {
    for _ in 0..<2 { #expect(try scratch.retrobar("verify scenes --record never --report scenes/out").status == 2) }
    #expect(try cases(in: "scenes/out") == "a.json;broken.json error;sub/\(odd).json failure;orphan.png failure;")
    try expectAlike(scratch.bitmap("scenes/out/sub__\(odd).actual.png"), Scene.small(height: 12).bitmap(value: 0.7))
  }

  @Test(.needs("chromium")) func thePageShowsFailuresFirstAndItsCommandAcceptsTheChange() throws {
    try scratch.retrobar("verify scenes --record never --report out")
    let browser = try Browser(opening: scratch["out/index.html"])
    func ask(_ script: String) throws -> String? { try browser.evaluate("String(\(script))").string }
    #expect(
      try ask("[...document.querySelectorAll('h2, #matches figcaption')].map(e => e.textContent)")
        == "broken.json,sub/\(odd).json,orphan.png,a.json")
    #expect(
      try ask(
        "[...document.images].every(i => i.naturalWidth == 60 && getComputedStyle(i).imageRendering == 'pixelated')")
        == "true")
    try browser.evaluate(
      "{ const s = document.querySelector('input'); s.value = 20; s.dispatchEvent(new Event('input')); }")
    #expect(try ask("getComputedStyle(document.querySelector('.old')).clipPath")?.contains("80%") == true)
    #expect(try ask("(document.querySelector('button').click(), document.getAnimations().length)") == "1")
    try scratch.shell(ask("[...document.querySelectorAll('code')].map(e => e.textContent).join('\\n')") ?? "")
    #expect(
      try scratch.shell("rm scenes/broken.json; retrobar verify scenes --record never").output == "2 of 2 match\n")
    #expect(try browser.consoleErrors == [] && !scratch.text("out/index.html").contains("://"))
  }

  @Test(.needs("python3")) func diffTakesTwoFoldersAndMissingAndExtraFilesFail() throws {
    #expect(try scratch.retrobar("diff before before").status == 0)
    try scratch.shell("rm -r scenes/sub; retrobar render --value 1 --size 60x12 -o scenes/a.png")
    let result = try scratch.retrobar("diff before scenes --report out")
    #expect(
      result.status == 1 && result.output.contains("orphan.png: extra") && result.output.contains(".png: missing"))
    #expect(try cases(in: "out") == "a.png failure;orphan.png failure;sub/\(odd).png failure;")
    #expect(try scratch.retrobar("diff before scenes/a.png").errors.contains("not a folder"))
  }
}
