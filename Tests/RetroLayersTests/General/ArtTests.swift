import Foundation
import RetroProgressBar
import Testing

@testable import RetroCompositor
@testable import TestSupport

/// The pictures that other libraries decode.
struct ArtTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func render(_ file: String, width: Int = 40, height: Int = 20, _ keys: String = "") throws -> Bitmap {
    try Scene(width: width, height: height, layers: "{ kind: 'image', path: '\(scratch[file])', \(keys) }").bitmap(
      value: 0)
  }

  private func writeSVG(_ size: String, _ content: String, to name: String = "art.svg") throws {
    try scratch.write("<svg xmlns='http://www.w3.org/2000/svg' \(size)>\(content)</svg>", to: name)
  }

  private let halves = "<rect width='2' height='2' fill='red'/><rect x='2' width='2' height='2' fill='blue'/>"

  @Test(
    .needs("rsvg-convert"),
    arguments: ["width='4' height='2'", "viewBox='0 0 4 2'", "width='100%' height='100%' viewBox='0 0 4 2'"])
  func anSVGIsSharpAtTheSizeThatItIsShown(size: String) throws {
    try writeSVG(size, halves, to: "Art.SVG")
    let bitmap = try render("Art.SVG")
    #expect([bitmap[19, 0].channels, bitmap[20, 19].channels] == [[255, 0, 0, 255], [0, 0, 255, 255]])
  }

  @Test(.needs("rsvg-convert")) func anSVGIsAsItsOwnViewerDrawsIt() throws {
    try writeSVG("viewBox='0 0 8 4'", "<path d='M1 0L8 1 3 4z' fill='#38c' stroke='#000' stroke-width='.3'/>")
    _ = try scratch.shell("rsvg-convert -w 40 -h 20 art.svg -o art.png")
    #expect(try render("art.svg") == render("art.png"))
  }

  @Test(.needs("rsvg-convert")) func cropsAndSlicesAreInCSSPixels() throws {
    // An inch has 96 of them.
    try writeSVG("width='1in' height='0.5in' viewBox='0 0 4 2'", halves)
    #expect(try render("art.svg", "crop: [48, 0, 48, 48]")[0, 0].channels == [0, 0, 255, 255])
    let sliced = try render("art.svg", width: 200, "slice: [0, 0, 0, 60], imageScale: 2")
    #expect([23, 24, 199].map { sliced[$0, 9].blue } == [0, 255, 255])
    let repeated = try render("art.svg", "repeats: true, imageScale: 12, tint: '#808080'")
    #expect([3, 4, 7, 8].map { repeated[$0, 9].red } == [128, 0, 0, 128])
  }

  @Test(.needs("rsvg-convert")) func anSVGLoadsNoOtherFile() throws {
    try writeSVG("viewBox='0 0 4 2'", "<g id='a'>\(halves)</g>", to: "other.svg")
    try render("other.svg").writePNG(to: scratch["other.png"])
    let embedded = "data:image/png;base64," + Data(try scratch.bytes("other.png")).base64EncodedString()
    for address in ["other.png", scratch["other.png"], "file://" + scratch["other.png"], embedded] {
      let filter = "<filter id='f'><feImage href='\(address)'/></filter><rect width='4' height='2' filter='url(#f)'/>"
      try writeSVG("viewBox='0 0 4 2'", filter + "<use href='\(scratch["other.svg"])#a'/>")
      #expect(try render("art.svg")[9, 9].alpha == (address == embedded ? 255 : 0))
    }
    try writeSVG("viewBox='0 0 4 2'", "<image width='4' height='2' href='\(embedded)'/>")
    #expect(try render("art.svg")[9, 9].red == 255)
  }

  @Test(.needs("rsvg-convert")) func aSizeBetweenPixelsLeavesNoMargin() throws {
    try writeSVG("width='5mm' height='3mm' viewBox='0 0 5 3'", "<rect width='5' height='3'/>")
    #expect(try render("art.svg", width: 200).bytes.count { $0 == 255 } == 200 * 20)
  }

  @Test(.needs("rsvg-convert")) func anSVGThatTakesTooLongIsGivenUp() throws {
    try writeSVG(
      "viewBox='0 0 40 40'",
      "<filter id='f'><feTurbulence numOctaves='900'/></filter><rect width='40' height='40' filter='url(#f)'/>")
    let svg = try SVGImage(scratch.bytes("art.svg"))
    let surface = try Surface(.color, rect: svg.bounds)
    expectError("past the limit of 0 seconds") { try svg.draw(in: surface.context, ownedBy: surface, within: 0) }
    expectError("past the limit") { try render("art.svg") }
  }

  @Test(.needs("rsvg-convert")) func aBadSVGSaysWhatIsWrong() throws {
    for (size, content, words) in [
      ("", halves, "has no size"), ("viewBox='0 0 4 2'", "<g>", "not a readable SVG"),
      ("width='40000' height='1'", "", "past the limit"),
      ("viewBox='0 0 4 2'", "<image href='a.png'/>", "links to a picture"),
    ] {
      try writeSVG(size, content)
      expectError("art.svg", words) { try render("art.svg") }
    }
    try scratch.write("", to: "art.svg")
    expectError("not a readable SVG") { try render("art.svg") }
  }

  @Test(.needs("ffmpeg", "rsvg-convert"), arguments: ["jpg", "webp"]) func aPhotoIsDecoded(suffix: String) throws {
    try writeSVG("viewBox='0 0 4 2'", halves)
    try render("art.svg", width: 64, height: 32).writePNG(to: scratch["art.png"])
    _ = try scratch.shell("ffmpeg -i art.png photo.\(suffix); head -c -20 photo.\(suffix) > cut.\(suffix)")
    let bitmap = try render("photo.\(suffix)", width: 64, height: 32)
    for (x, color) in [(8, [255, 0, 0, 255]), (56, [0, 0, 255, 255])] {
      #expect(zip(bitmap[x, 16].channels, color).allSatisfy { abs($0 - $1) < 5 }, "\(bitmap[x, 16])")
    }
    expectError("cut.\(suffix)", "not a readable") { try render("cut.\(suffix)") }
  }

  @Test(.needs("ffmpeg")) func aJPEGsMetadataMayHoldMarkers() throws {
    _ = try scratch.shell("ffmpeg -f lavfi -i color=white:s=16x16 -frames 1 photo.jpg")
    var bytes = try scratch.bytes("photo.jpg")
    bytes.insert(contentsOf: [0xFF, 0xE5, 0, 10, 0xFF, 0xD8, 0xFF, 0xFF, 0xD8, 0xFF, 0xFF, 0xD9], at: 2)
    try Data(bytes).write(to: URL(filePath: scratch["photo.jpg"]))
    #expect(try render("photo.jpg")[3, 3].red > 250)
    try Data(bytes.dropLast(3)).write(to: URL(filePath: scratch["photo.jpg"]))
    expectError("not a readable JPEG") { try render("photo.jpg") }
  }

  @Test(.needs("ffmpeg")) func aHugeJPEGIsRefusedBeforeItIsDecoded() throws {
    _ = try scratch.shell("ffmpeg -f lavfi -i color=s=16x16 -frames 1 photo.jpg")
    var bytes = try scratch.bytes("photo.jpg")
    let frame = try #require(bytes.firstRange(of: [0xFF, 0xC0]))
    bytes[frame.upperBound + 3..<frame.upperBound + 7] = [0xEA, 0x60, 0xEA, 0x60]
    try Data(bytes).write(to: URL(filePath: scratch["photo.jpg"]))
    expectError("60000 × 60000", "past the limit") { try render("photo.jpg") }
  }

  @Test(arguments: [("RETROBAR_RSVG", "a.svg", "librsvg2-2"), ("RETROBAR_PIXBUF", "a.webp", "libgdk-pixbuf-2.0-0")])
  func aMissingLibraryIsNamed(variable: String, file: String, package: String) throws {
    try scratch.write("RIFF1234WEBP", to: file)
    try scratch.write("{ version: 1, layers: [{ kind: 'image', path: '\(file)' }] }", to: "scene.json")
    #expect(try scratch.shell("\(variable)=absent.so retrobar render scene.json -o out.png").errors.contains(package))
  }

  @Test(.needs("rsvg-convert")) func anSVGBetweenPixelsIsNotBlurred() throws {
    try writeSVG("viewBox='0 0 4 2'", "<rect x='0.5' width='1' height='2'/>")
    let bitmap = try render("art.svg", "frame: [0.5, 0, 4, 2]")
    #expect((0..<3).map { bitmap[$0, 0].alpha } == [0, 255, 0])
  }
}
