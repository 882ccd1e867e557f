import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct PixelArtTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func flat(_ color: String, _ keys: String) throws -> Bitmap {
    try Scene(width: 8, height: 8, keys: keys, layers: "{ kind: 'color', color: '\(color)' }").bitmap(value: 0)
  }

  @Test func zoomMakesEachFinishedPixelASquare() throws {
    let pair = try [1, 3].map {
      try Scene(json: "{ version: 1, size: [40, 12], palette: 'ega', dither: true, zoom: \($0) }").bitmap(value: 0.6)
    }
    #expect(pair[1].width == 120 && pair[1].places.allSatisfy { pair[1][$0, $1] == pair[0][$0 / 3, $1 / 3] })
  }

  /// In plain RGB the dark green is nearer to black, and the mid grey too.
  @Test func nearestIsPerceptualAndHalfTheAlphaDecidesWhatIsClear() throws {
    #expect(
      try flat("#006000", "palette: ['black', '#00d000']")[0, 0].green == 0xD0
        && flat("#707070", "palette: '1-bit'")[0, 0].red == 255)
    #expect(
      try [0x7F, 0x80].map { try flat("#ffffff" + String($0, radix: 16), "palette: '1-bit'")[0, 0].alpha } == [0, 255])
  }

  @Test(arguments: [0x20, 0x40, 0x80, 0xC0]) func aDitherAveragesToTheTone(level: Int) throws {
    let bitmap = try flat("rgb(\(level) \(level) \(level))", "palette: ['black', 'white', 'red'], dither: true")
    #expect(
      abs(bitmap.places.reduce(0) { $0 + Int(bitmap[$1.x, $1.y].green) } / 64 - level) <= 16 && bitmap.colors.count == 2
    )
  }

  @Test(arguments: Scene.Palette.names) func aColorOfThePaletteIsNeverChanged(name: String) throws {
    for word in try Scene.Palette(named: name).table.colors {
      let channels = [0, 8, 16].map { Int(word >> $0 & 255) }
      #expect(
        try flat("rgb(\(channels[0]) \(channels[1]) \(channels[2]))", "palette: '\(name)', dither: true").colors.map(
          \.channels) == [channels + [255]])
    }
  }

  @Test(arguments: [
    ("a.hex", "ff0000\n0080ff\n"), ("a.HEX", "\u{FEFF}#FF0000\r\n #0080Ff \r\n\r\n"),
    ("a.hex", "; two\rff0000 red\r0080ff // faded\r"), ("a.hex", "#f00, #0080ff"),
    ("a.hex", "ff0000 0080ff"), ("a.hex", "ff0000\t#0080ff # 123456"), ("a.hex", "ff0000 beaded\n0x0080FF facade"),
    ("a.pal", "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n0 128 255\r\n"),
    ("a.PAL", "\u{FEFF}jasc-pal\n0100\n3\n0 0 0 0\n255 0 0 255\n 0\t128 255 \n\n"),
    ("a.txt", ";paint.net Palette File\r\n;Colors: 2\r\nFFff0000\r\nFF0080FF\r\n00FFFFFF\r\n"),
    ("a.gpl", "GIMP Palette\nName: 1 2 3\nColumns: 2\n#\n255   0   0\tRed 9\n  0 128 255\tUntitled\n"),
    ("a.gpl", "\u{FEFF}GIMP Palette\r\nChannels: RGBA\r\n0 0 0 0 Clear\r\n255 0 0 255\r\n0 128 255 255 #0080ff\r\n"),
  ])
  func paletteFilesAreReadAsPeopleSaveThem(name: String, text: String) throws {
    #expect(
      try Scene.Palette(contentsOfFile: scratch.write(text, to: name)).table.colors == [0xFF00_00FF, 0xFFFF_8000])
  }

  @Test(arguments: [
    ("a.pal", "JASC-PAL\n0100\n3\n1 2 3\n", "line 3 says 3 colours, but 1 follow"), ("a.pal", "1 2 3\n", "JASC-PAL"),
    ("a.pal", "\0\0\0\u{3F}\u{2A}\u{15}", "binary palette"), ("a.pal", "\u{1}\u{2}\u{3}", "binary palette"),
    ("a.pal", "JASC-PAL".map { "\($0)\0" }.joined(), "not UTF-8"),
    ("a.pal", "RIFF\0\0PAL data", "RIFF"), ("a.txt", "FF000000\nnotes\n", "line 2"),
  ])
  func aBadPaletteFileSaysWhy(name: String, text: String, message: String) throws {
    expectError(name, message) { try Scene.Palette(contentsOfFile: scratch.write(text, to: name)) }
  }

  @Test func anEnlargedSwatchIsReadAndABadFileSaysWhy() throws {
    try Exporter(Scene(keys: "zoom: 8", layers: "{ kind: 'background' }, { kind: 'color', within: 'fill' }"))
      .writeStill(value: 0.5, to: scratch["swatch.png"])
    #expect(try Scene.Palette(contentsOfFile: scratch["swatch.png"]).table.colors.count == 2)
    let many = (0..<257).map { ($0 * 999).padded(to: 6, radix: 16) }.joined(separator: "\n")
    for (text, message) in [
      ("; nothing\n", "no colours"), (many, "257 colours, past the limit of 256; remove some"),
      ("ff0000\nff00\n", "line 2"),
    ] {
      expectError("bad.hex", message) { try Scene.Palette(contentsOfFile: scratch.write(text, to: "bad.hex")) }
    }
  }

  @Test(
    .needs("pngcheck", "ffmpeg"),
    arguments: [
      "'1-bit'", "'gameboy'", "'pico-8'", "[\((0..<256).map { "'rgb(\($0 / 2) \($0) 255)'" }.joined(separator: ","))]",
    ])
  func filesAreIndexedSmallerAndHoldTheSamePixels(palette: String) throws {
    let scene = try Scene(json: "{ version: 1, size: [161, 20], dither: true, zoom: 2, palette: \(palette) }")
    let exporter = Exporter(scene)
    let frames = try FrameSequence.values(3)
    let still = try scene.bitmap(value: 0.5)
    try exporter.writeStill(value: 0.5, to: scratch["still.png"])
    try exporter.writeSheet(frames, to: scratch["sheet.png"])
    for name in ["film.apng", "film.gif"] {
      try exporter.writeAnimation(frames, to: scratch[name])
      try scratch.shell("ffmpeg -y -i \(name) -vf 'select=eq(n\\,1)' -frames:v 1 -pix_fmt rgba second.png")
      try expectAlike(scratch.bitmap("second.png"), still, within: 0, "\(name)")
    }
    #expect(
      try scratch.shell("pngcheck still.png sheet.png film.apng").output.ranges(of: #/OK: .* palette/#).count == 3)
    try expectAlike(scratch.bitmap("still.png"), still)
    try expectAlike(
      scratch.bitmap("sheet.png").cropped(to: scratch.json("sheet.json").frames.sheet_1.frame.rect), still)
    for name in ["still.png", "sheet.png"] {
      let table = try chunk("PLTE", of: name) + chunk("tRNS", of: name)
      #expect(try scratch.bytes(name).count - table.count < scratch.bitmap(name).png().count, "\(name)")
    }
  }

  private func chunk(_ type: String, of name: String) throws -> [UInt8] {
    let bytes = try scratch.bytes(name)
    let place = try #require(bytes.firstRange(of: Array(type.utf8)))
    let length = bytes[place.lowerBound - 4..<place.lowerBound].reduce(0) { $0 << 8 | Int($1) }
    return Array(bytes[place.upperBound...].prefix(length))
  }

  @Test func everyIndexedFileHasTheWholePaletteInOrderAndClearLast() throws {
    let scene = try Scene(
      keys: "palette: ['white', 'red', 'lime', 'black', 'blue'], color: 'blue'",
      layers: "{ kind: 'color', within: 'fill' }")
    let exporter = Exporter(scene)
    try exporter.writeFrames(.values(3), to: scratch.path)
    try exporter.writeSheet(.values(3), to: scratch["sheet.png"])
    try exporter.writeAnimation(.values(3), to: scratch["film.png"])
    try exporter.writeParts(to: scratch.path)
    try scene.bitmap(value: 0.5).writePNG(to: scratch["still.png"])
    let names = try scratch.names().filter { $0.hasSuffix(".png") }
    #expect(names.count == 9)
    for name in names {
      #expect(
        try chunk("PLTE", of: name) == [255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0], "\(name)")
      #expect(try chunk("tRNS", of: name) == [255, 255, 255, 255, 255, 0], "\(name)")
    }
    try expectAlike(scratch.bitmap("bar_001.png"), scene.bitmap(value: 0.5))
  }

  private func redBar(palette: String) throws -> Scene {
    try Scene(keys: "palette: \(palette), color: 'red'", layers: "{ kind: 'color', within: 'fill' }")
  }

  /// Where red first stands in a PNG's palette, or in a GIF's global table.
  private func indexOfRed(in name: String) throws -> Int? {
    let table = try name.hasSuffix(".gif") ? Array(scratch.bytes(name)[13...]) : chunk("PLTE", of: name)
    return (0..<min(table.count / 3, 256)).first { table[(3 * $0)...].starts(with: [255, 0, 0]) }
  }

  @Test(.needs("ffmpeg"), arguments: ["['#000', '#00f', '#000', '#f00']", "['clear', '#00f', '#00f', '#f00', '#f00']"])
  func aColorKeepsItsIndexAfterARepeatOrAClearOne(palette: String) throws {
    let scene = try Scene(json: redBar(palette: palette).json())
    let exporter = Exporter(scene)
    try exporter.writeStill(value: 0.5, to: scratch["still.png"])
    try exporter.writeSheet(.values(3), to: scratch["sheet.png"])
    try exporter.writeRig(of: [RigEntry("a", scene: scene), RigEntry("b", scene: scene)], to: scratch["rig.png"])
    try exporter.writeParts(to: scratch.path)
    for name in ["film.png", "film.gif"] { try exporter.writeAnimation(.values(3), to: scratch[name]) }
    for name in ["still.png", "sheet.png", "rig.png", "fill.png", "film.png", "film.gif"] {
      #expect(try indexOfRed(in: name) == 3, "\(name)")
    }
    #expect(try scratch.shell("ffmpeg -i still.png -f rawvideo -pix_fmt pal8 -").bytes.first == 3)
    try expectAlike(scratch.bitmap("still.png"), scene.bitmap(value: 0.5))
    try scratch.shell("ffmpeg -i film.gif -vf 'select=eq(n\\,1)' -frames:v 1 -pix_fmt rgba second.png")
    try expectAlike(scratch.bitmap("second.png"), scene.bitmap(value: 0.5))
  }

  @Test(arguments: [
    ("a.hex", "000000\n0000ff\n000000\nff0000\n"), ("a.txt", "00FFFFFF\nFF0000FF\nFF0000FF\nFFFF0000\n"),
    ("a.pal", "JASC-PAL\n0100\n4\n0 0 0\n0 0 255\n0 0 0\n255 0 0\n"),
    ("a.gpl", "GIMP Palette\n0 0 0\n0 0 0\n0 0 0\n255 0 0\n" + String(repeating: "0 0 0\n", count: 300)),
  ])
  func soDoesAColorOfAFile(name: String, text: String) throws {
    let scene = try redBar(palette: "'\(scratch.write(text, to: name))'")
    try Exporter(scene).writeStill(value: 0.5, to: scratch["still.png"])
    #expect(try indexOfRed(in: "still.png") == 3)
    try expectAlike(scratch.bitmap("still.png"), scene.bitmap(value: 0.5))
  }

  @Test(arguments: [(4, 1), (4, 8), (2, 3)]) func andOfASwatch(columns: Int, side: Int) throws {
    var swatch = try Bitmap(width: columns * side, height: 4 / columns * side)
    for (x, y) in swatch.places {
      let index = y / side * columns + x / side
      swatch[x, y] = Bitmap.Pixel(red: index == 3 ? 255 : 0, green: 0, blue: index == 2 ? 255 : 0)
    }
    try swatch.writePNG(to: scratch["swatch.png"])
    try Exporter(redBar(palette: "'\(scratch["swatch.png"])'")).writeStill(value: 0.5, to: scratch["still.png"])
    #expect(try indexOfRed(in: "still.png") == 3)
  }

  @Test func inAFullPaletteClearTakesTheLastUnusedPlace() throws {
    var scene = try Scene(keys: "color: 'white'", layers: "{ kind: 'color', within: 'fill' }")
    scene.palette = try Scene.Palette((0...255).map { Color(hex: $0 * 0x010101) })
    try Exporter(scene).writeFrames(.values(3), to: scratch.path)
    #expect(try chunk("tRNS", of: "bar_001.png").firstIndex(of: 0) == 254)
    #expect(try chunk("PLTE", of: "bar_001.png").suffix(9) == [253, 253, 253, 0, 0, 0, 255, 255, 255])
    try expectAlike(scratch.bitmap("bar_001.png"), scene.bitmap(value: 0.5))
  }

  @Test func aFramePaintedInAnotherColorKeepsIt() throws {
    var bitmap = try flat("white", "palette: '1-bit'")
    bitmap[0, 0] = Bitmap.Pixel(red: 1, green: 2, blue: 3)
    try expectAlike(Bitmap(png: bitmap.png()), bitmap)
  }

  @Test(.needs("ffmpeg")) func aGIFKeepsAll256OpaqueColors() throws {
    var scene = try Scene(width: 4, height: 900, layers: "{ kind: 'gradient', colors: ['black', 'white'] }")
    scene.palette = try Scene.Palette((0...255).map { Color(hex: $0 * 0x010101) })
    try Exporter(scene).writeAnimation(.values(2), to: scratch["grays.gif"])
    try scratch.shell("ffmpeg -i grays.gif -frames:v 1 -pix_fmt rgba first.png")
    try expectAlike(scratch.bitmap("first.png"), scene.bitmap(value: 0))
  }
}
