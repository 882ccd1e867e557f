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

  @Test(arguments: [
    ("index.html", "<!doctype html>\n<title>My site</title>"),
    ("junit.xml", "<?xml version=\"1.0\"?><testsuites><testsuite name=\"pytest\"/></testsuites>"),
  ])
  func somebodysFileIsNotReplaced(name: String, text: String) throws {
    try scratch.write(text, to: "before/\(name)")
    let names = try scratch.names(in: "before")
    let result = try scratch.retrobar("verify before --report before")
    #expect(result.status == 2)
    #expect(result.errors.contains("would replace 'before/\(name)'"))
    #expect(try scratch.text("before/\(name)") == text)
    #expect(try scratch.names(in: "before") == names)
  }

  @Test func everyElementOfJUnitHasItsTime() throws {
    try scratch.retrobar("verify scenes --record never --report out")
    let times = try scratch.text("out/junit.xml").matches(of: #/<test\w+ [^>]*time="([\d.]+)"/#).compactMap {
      Double($0.1)
    }
    try #require(times.count == 6)
    #expect(abs(times[0] - times.dropFirst(2).reduce(0, +)) < 0.003)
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
    // The picture without a scene may be the broken scene's art, so only the changed one has a command.
    #expect(try ask("document.querySelectorAll('code').length") == "1")
    try scratch.shell(ask("document.querySelector('code').textContent") ?? "")
    #expect(
      try scratch.shell("rm scenes/broken.json scenes/orphan.png; retrobar verify scenes --record never").output
        == "2 of 2 match\n")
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

  @Test func aReportReplacesNoInputAndHidesNoFailure() throws {
    try scratch.shell("mkdir x y; cp before/a.png x; cp before/a.png y; cp before/a.png y/b.actual.png")
    #expect(try scratch.retrobar("diff y/b.actual.png x/b.png --report y").status == 2)
    try scratch.shell("retrobar render -o b.png")
    #expect(try scratch.retrobar("diff y/b.actual.png b.png --report y").errors.contains("made from"))
    for _ in 0..<2 { #expect(try scratch.retrobar("diff x y --report y").output.contains("b.actual.png: extra")) }
  }

  @Test func aRerunClearsOldFailuresAndAReportIsNoGolden() throws {
    try scratch.shell("retrobar render -o before/a.png; retrobar verify before --record never --report before/out")
    #expect(try scratch.names(in: "before/out").contains("a.difference.png"))
    try scratch.shell("retrobar verify before --record failed || retrobar verify before --report before/out")
    #expect(
      try !scratch.names(in: "before/out").contains("a.difference.png") && scratch.retrobar("verify before").status == 0
    )
  }

  @Test func diffFollowsLinksToFoldersButNotRoundALoop() throws {
    try scratch.shell("mkdir x y; ln -s ../before x/in; ln -s ../scenes y/in; ln -s . x/loop; ln -s . y/loop")
    let output = try scratch.retrobar("diff x y").output
    #expect(output.contains("in/orphan.png: extra") && output.contains("2 of 3"))
  }
}
