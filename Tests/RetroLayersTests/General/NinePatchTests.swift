import RetroProgressBar
import Testing

@testable import TestSupport

struct NinePatchTests {
  private let scratch: Scratch

  /// Art of 8 × 6 pixels, no two alike, and the same in a border whose marks leave caps of 1, 3, 2 and 2.
  init() throws {
    scratch = try Scratch()
    var art = try Bitmap(width: 8, height: 6)
    for (x, y) in art.places { art[x, y] = Bitmap.Pixel(red: UInt8(30 * x), green: UInt8(40 * y), blue: 99) }
    try art.writePNG(to: scratch["art.png"])
    try art.writePNG(to: scratch["frame.9.png"])
    var patch = try Bitmap(width: 10, height: 8)
    patch.paste(art, x: 1, y: 1)
    for (x, y) in [(3, 0), (4, 0), (5, 0), (0, 2), (0, 3), (0, 4), (2, 7), (9, 3)] {
      patch[x, y] = Bitmap.Pixel(red: 0, green: 0, blue: 0)
    }
    for name in ["art.9.png", "ART.9.PNG", "marked.png"] { try patch.writePNG(to: scratch[name]) }
  }

  private func picture(of name: String, _ keys: String = "") throws -> Bitmap {
    try Scene(layers: "{ kind: 'image', path: '\(scratch[name])', \(keys) }").bitmap(value: 1)
  }

  @Test(arguments: ["art.9.png", "ART.9.PNG"], ["", "repeats: true", "imageScale: 0.5"])
  func theMarksAreTheSlice(name: String, keys: String) throws {
    try expectAlike(picture(of: name, keys), picture(of: "art.png", "slice: [1, 3, 2, 2], " + keys))
  }

  @Test(arguments: ["slice: 2", "crop: [1, 1, 8, 6]"]) func aCropOrASliceOfItsOwnTakesTheFileAsItIs(keys: String) throws
  {
    try expectAlike(picture(of: "art.9.png", keys), picture(of: "marked.png", keys))
  }

  @Test func theNinthOfASeriesIsAPlainPicture() throws {
    try expectAlike(picture(of: "frame.9.png"), picture(of: "art.png"))
  }
}
