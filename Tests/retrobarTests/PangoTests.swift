import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct PangoTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func save(_ text: String, font: String = "DejaVu Sans") throws {
    let label = "{ kind: 'label', text: '\(text)', font: '\(font)', fontSize: 64 }"
    try scratch.write("{ version: 1, size: [800, 140], background: 'white', layers: [\(label)] }", to: "scene.json")
  }

  /// The darkness of each of 24 × 3 cells of the ink, which forgives a fraction of a pixel but no other shape or order.
  private func profile(_ name: String) throws -> (width: Int, height: Int, cells: [Double]) {
    let bitmap = try scratch.bitmap(name)
    let ink = try bitmap.cropped(to: bitmap.extent { $0.blue < 160 })
    var cells = [Double](repeating: 0, count: 72)
    for (x, y) in ink.places {
      cells[y * 3 / ink.height * 24 + x * 24 / ink.width] += Double(255 - ink[x, y].blue) * 72 / Double(ink.bounds.area)
    }
    return (ink.width, ink.height, cells)
  }

  @Test(
    .needsPango,
    arguments: [
      ("読み込み中 42%", "DejaVu Sans"), ("جارٍ التحميل 42%", "Amiri"), ("लोड हो रहा है क्षि", "DejaVu Sans"),
      ("Go 🚀🧡 42", "DejaVu Sans"), ("שלום 42%", "DejaVu Sans"), ("ปี่ ป่า ป้ำ 42", "Loma"),
      ("❤️ 60% left", "DejaVu Sans"), ("HP 60 体力", "DejaVu Sans Condensed"), ("Il 1 体力", "DejaVu Sans Mono"),
    ])
  func textLooksAsInPangosOwnViewer(text: String, font: String) throws {
    try save(text, font: font)
    #expect(try scratch.retrobar("render scene.json -o ours.png").errors == "")
    try scratch.run([
      "env", "LC_ALL=C.UTF-8", "pango-view", "-q", "--font=\(font) 64px", "--hinting=none", "--hint-metrics=off",
      "--subpixel-positions", "--antialias=gray",
      "--language=\(text.hasPrefix("読") ? "ja" : "und")", "--text=\(text)", "-o", "theirs.png",
    ])
    let (ours, theirs) = try (profile("ours.png"), profile("theirs.png"))
    #expect(abs(ours.width - theirs.width) <= 3)
    #expect(abs(ours.height - theirs.height) <= 2)
    func distance(to cells: [Double]) -> Double { zip(ours.cells, cells).reduce(0) { $0 + abs($1.0 - $1.1) } / 72 }
    #expect(distance(to: theirs.cells) < 9)
    #expect(distance(to: theirs.cells.reversed()) > 20)
  }

  /// Fontconfig and Pango read these variables themselves, so the locales need not be installed.
  @Test(.needsPango, arguments: ["HP 60%", "HP 体力", "かな جارٍ लोड бг ⌘"], ["sans-serif", "serif", "monospace"])
  func everyLocaleGivesTheBytesOfC(text: String, font: String) throws {
    try save(text, font: font)
    // As distributions' own rules do, this gives one language a font of its own.
    let rule = """
      <fontconfig><include>/etc/fonts/fonts.conf</include><match>
        <test name="lang" compare="contains"><string>sr</string></test>
        <edit name="family" mode="prepend" binding="strong"><string>IPAGothic</string></edit>
        <edit name="embolden"><bool>true</bool></edit>
      </match></fontconfig>
      """
    let rules = try scratch.write(rule, to: "fonts.conf")
    let settings = [
      "LANG=C", "LANG=ja_JP.UTF-8", "LC_ALL=ar_EG.UTF-8", "LANG=sr_RS.UTF-8", "LANGUAGE=sr:ur", "FC_LANG=th",
    ]
    let pictures = try settings.map { setting in
      let environment = ["env", "-u", "LC_ALL", "-u", "LC_CTYPE", "FONTCONFIG_FILE=\(rules)", setting]
      try #require(try scratch.run(environment + [retrobarPath, "render", "scene.json", "-o", "out.png"]).status == 0)
      return try scratch.bytes("out.png")
    }
    #expect(zip(settings, pictures).filter { $1 != pictures[0] }.map(\.0) == [])
  }

  @Test(.needsPango) func aFontFileMayBeSavedOverDuringAnExport() throws {
    try scratch.write(TinyFont(glyphs: "0123456789ب".unicodeScalars.map { .init(scalar: $0) }).bytes, to: "font.ttf")
    let label = "{ kind: 'label', text: 'ب{percent}', fontFile: 'font.ttf', fontSize: 30 }"
    try scratch.write("{ version: 1, size: [300, 100], layers: [\(label)] }", to: "scene.json")
    // The pipe holds less than a frame, so most are drawn after the file is emptied.
    let result = try scratch.shell(
      """
      set -o pipefail
      retrobar frames scene.json --values 101 -j 1 -o - > whole
      retrobar frames scene.json --values 101 -j 1 -o - | { dd bs=1 count=1; : > font.ttf; cat; } | cmp - whole
      """)
    #expect(result.status == 0, "\(result.errors)")
  }

  @Test(.needsPango) func severalJobsGiveTheBytesOfOne() throws {
    try save("読み込み中 جارٍ 🚀 {percent}%")
    let runs = try [1, 8].map { try scratch.retrobar("frames scene.json --values 64 --scale 0.25 -j \($0) -o -").bytes }
    let isSame = runs[0] == runs[1]
    #expect(isSame && runs[0].count == 64 * 200 * 35 * 4)
  }

  @Test(.needsPango) func aGlyphThatNoFontHasIsNamed() throws {
    try save("a\u{13000}")
    #expect(
      try scratch.retrobar("render scene.json -o out.png").errors.contains(
        "no installed font has a glyph for '\u{13000}' (U+13000)"))
  }

  @Test(.needsFont) func withoutPangoThePackageIsNamedAndPlainTextNeverLoadsIt() throws {
    try save("読")
    let absent = try scratch.shell("RETROBAR_PANGO=absent.so retrobar render scene.json -o out.png")
    #expect(absent.status == 2 && absent.errors.contains("libpangocairo-1.0-0"))
    try save("Größe {percent}% Привет")
    let plain = try scratch.shell("LD_DEBUG=files retrobar render scene.json -o out.png")
    #expect(plain.status == 0 && plain.errors.contains("libcairo") && !plain.errors.contains("pango"))
  }
}
