import CRetroCairo
import Foundation
import RetroProgressBar
import Testing

@testable import RetroCompositor
@testable import TestSupport

/// Lettering on whole pixels: bitmap fonts, and labels that are not smooth.
struct HardTextTests {
  /// An L of 3 × 4 pixels, and a j of 1 × 3 that stands a pixel to the right and hangs below the baseline.
  private static let bdf = """
    STARTFONT 2.1
    FONT -test-tiny-medium-r-normal--6-60-72-72-p-40-iso10646-1
    SIZE 6 72 72
    FONTBOUNDINGBOX 3 6 0 -2
    STARTPROPERTIES 5
    PIXEL_SIZE 6
    FONT_ASCENT 4
    FONT_DESCENT 2
    CHARSET_REGISTRY "ISO10646"
    CHARSET_ENCODING "1"
    ENDPROPERTIES
    CHARS 2
    STARTCHAR L\nENCODING 76\nSWIDTH 666 0\nDWIDTH 4 0\nBBX 3 4 0 0\nBITMAP\n80\n80\n80\nE0\nENDCHAR
    STARTCHAR j\nENCODING 106\nSWIDTH 500 0\nDWIDTH 3 0\nBBX 1 3 1 -2\nBITMAP\n80\n80\n80\nENDCHAR
    ENDFONT

    """
  private static let picture = ["#......", "#......", "#......", "###..#.", ".....#.", ".....#."]
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.write(Self.bdf, to: "a.bdf")
  }

  private func expectThePicture(from file: String, keys: String, zoom: Int) throws {
    let layer = "{ kind: 'label', text: 'Lj', fontFile: '\(scratch[file])', \(keys) }"
    let bitmap = try Scene(width: 7 * zoom, height: 6 * zoom, layers: layer).bitmap(value: 0)
    let expected = bitmap.places.map { Array(Self.picture[$1 / zoom])[$0 / zoom] == "#" ? 255 : 0 }
    #expect(bitmap.places.map { Int(bitmap[$0, $1].alpha) } == expected)
  }

  @Test(arguments: [("fontSize: 6", 1), ("fontSize: 1", 1), ("fontSize: 17", 3), ("fontSize: 90, shrinks: true", 2)])
  func aBitmapFontIsEnlargedByAWholeNumber(keys: String, zoom: Int) throws {
    try expectThePicture(from: "a.bdf", keys: keys, zoom: zoom)
  }

  @Test(.needs("bdftopcf", "gzip"), arguments: ["a.pcf", "a.pcf.gz", "windows.bdf"])
  func itsOtherFormsGiveTheSamePixels(file: String) throws {
    try scratch.write("\u{FEFF}" + Self.bdf.replacing("\n", with: "\r\n"), to: "windows.bdf")
    try scratch.shell("bdftopcf a.bdf -o a.pcf; gzip -k a.pcf")
    try expectThePicture(from: file, keys: "fontSize: 12", zoom: 2)
  }

  @Test func aMissingGlyphAndACutOffFileAreNamed() throws {
    try scratch.write(String(Self.bdf.dropLast(30)), to: "cut.bdf")
    for (file, cause) in [("a.bdf", "no glyph for 'x'"), ("cut.bdf", "cut short")] {
      expectError(cause) {
        try Scene(layers: "{ kind: 'label', text: 'Lx', fontFile: '\(scratch[file])' }").bitmap(value: 0)
      }
    }
  }

  @Test(arguments: [60, 61]) func centredPixelTextHasNoGreyPixel(width: Int) throws {
    let font = try scratch.write(TinyFont(glyphs: [.init(scalar: "H")]).bytes, to: "tiny.ttf")
    let layer = "{ kind: 'label', text: 'HHH', fontFile: '\(font)', fontSize: 8, smooth: false }"
    let bitmap = try Scene(width: width, layers: layer).bitmap(value: 0)
    #expect(bitmap.colors.count == 1)
    #expect(bitmap.coverage == 3 * 4 * 4)
  }

  @Test(.needsPango, arguments: ["HP 60", "HP 体力"], [10, 80]) func onlyThatLabelIsHard(text: String, size: Int) throws {
    let label = "{ kind: 'label', text: '\(text)', fontSize: \(size), smooth: false }"
    let disc = "{ kind: 'arc', value: 1, colors: ['red'], inset: [0, 330, 0, 0] }"
    let colors = try Scene(width: 400, height: 90, layers: "\(label), \(disc)").bitmap(value: 0).colors
    #expect(colors.count { $0.red == 0 } == 1)
    #expect(colors.count { $0.red > 0 } > 10)
  }

  @Test func blocksThatAreWrittenDirectlyHaveCairosBytes() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<100 {
      let font = Font("5x7", size: random.number(4, 30), isBold: random.chance(0.5))
      let rect = Rect(x: random.number(-9, 9), y: random.number(-9, 9), width: 40, height: 16)
      var run = TextRun("Wg 37/120", font: font, color: .black, rect: rect, alignment: random.pick([.left, .center]))
      run.outlineWidth = random.number(0.1, 3)
      run.part = random.pick([.glyphs, .outline])
      let area = PixelRect(x: 3, y: 2, width: 60, height: 24)
      let viewport = Viewport(
        scale: random.pick([1, 1.25, 1.5, 3]), clip: area, isAntialiased: random.chance(0.5),
        workspace: Workspace(budget: 0))
      let (direct, filled) = try (Surface(.alpha, rect: area), Surface(.alpha, rect: area))
      direct.clear(area)
      filled.clear(area)
      #expect(try direct.coverWithBlocks(of: .text(run), in: viewport))
      cairo_translate(filled.context, -3, -2)
      cairo_scale(filled.context, viewport.scale, viewport.scale)
      try PathPainter(context: filled.context, viewport: viewport).paint(.text(run))
      #expect(memcmp(direct.address(x: 3, y: 2), filled.address(x: 3, y: 2), area.area) == 0, "\(run)")
    }
  }

  @Test func aBitmapFontInAnotherEncodingSaysSo() throws {
    let latin9 = Self.bdf.replacing("ISO10646", with: "ISO8859").replacing(
      "CHARSET_ENCODING \"1\"", with: "CHARSET_ENCODING \"15\"")
    let layer = try "{ kind: 'label', text: 'é', fontFile: '\(scratch.write(latin9, to: "latin9.bdf"))' }"
    expectError("not encoded as Unicode", "U+00E9") { try Scene(layers: layer).bitmap(value: 0) }
  }
}
