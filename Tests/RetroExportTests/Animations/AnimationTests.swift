import Foundation
import RetroExport
import Testing

@testable import TestSupport

struct AnimationTests {
  private let scratch: Scratch
  /// A bar on a clear track, which drains for half a second and then stands still.
  private let scene: Scene
  private let timeline: Timeline

  init() throws {
    scratch = try Scratch()
    scene = try Scene(width: 61, height: 15, layers: "{ kind: 'progressBackground', mask: { kind: 'progressMask' } }")
    timeline = try Timeline(start: 1, steps: [Timeline.Step(at: 0, to: 11 / 61, duration: 0.5, curve: .linear)])
  }

  private func write(_ name: String, rate: Double = 20, plays: Int = 0) throws -> (
    frames: FrameSequence, notices: [String]
  ) {
    var exporter = Exporter(scene)
    var notices = [String]()
    exporter.onNotice = { notices.append($0) }
    let frames = try FrameSequence.playing(timeline, framesPerSecond: rate, duration: 1)
    try exporter.writeAnimation(frames, to: scratch[name], plays: plays)
    return (frames, notices)
  }

  @Test(.needs("chromium")) func chromiumDecodesAnIndexedAnimationToTheSamePixels() throws {
    var art = scene
    art.palette = try Scene.Palette(named: "pico-8")
    art.dithers = true
    try Exporter(art).writeAnimation(.values(4), to: scratch["bar.png"])
    let frames = try decode("bar.png", in: Browser(opening: scratch.write("", to: "page.html"))).frames
    #expect(try frames.count == 4 && scratch.bytes("bar.png")[25] == 3)
    for (index, frame) in frames.enumerated() { try expectAlike(frame.1, art.bitmap(value: Double(index) / 3)) }
  }

  /// What Chromium's decoder makes of a file: its repetitions, and each frame's milliseconds and picture.
  private func decode(_ name: String, in browser: Browser) throws -> (repeats: String?, frames: [(Int, Bitmap)]) {
    let result = try browser.evaluate(
      """
      (async () => {
        const data = Uint8Array.from(atob("\(Data(scratch.bytes(name)).base64EncodedString())"), c => c.charCodeAt(0));
        const decoder = new ImageDecoder({ data, type: "image/\(FilePath(name).suffix)" }), frames = [];
        await decoder.tracks.ready;
        await decoder.completed;
        for (let frameIndex = 0; frameIndex < decoder.tracks[0].frameCount; frameIndex++) {
          const { image } = await decoder.decode({ frameIndex });
          const canvas = Object.assign(document.createElement("canvas"), { width: 61, height: 15 });
          canvas.getContext("2d").drawImage(image, 0, 0);
          frames.push([Math.round(image.duration / 1000), canvas.toDataURL().split(",")[1]]);
          image.close();
        }
        return { repeats: String(decoder.tracks[0].repetitionCount), frames };
      })()
      """)
    return (result.repeats.string, try result.frames.items.map { ($0[0].integer, try Bitmap(png: $0[1].base64Bytes)) })
  }

  @Test(.needs("chromium", "ffmpeg"), arguments: ["png", "gif", "webp"])
  func chromiumFindsThePixelsDelaysAndLoopCount(type: String) throws {
    let browser = try Browser(opening: scratch.write("", to: "page.html"))
    for (plays, repeats) in [(0, "Infinity"), (1, "0"), (3, "2")] {
      let name = "\(AtlasFormatTests.oddName).\(type)"
      let frames = try write(name, plays: plays).frames
      let decoded = try decode(name, in: browser)
      #expect(decoded.repeats == repeats)
      #expect(decoded.frames.count == (type == "gif" ? 20 : 11), "still frames merge")
      var elapsed = 0
      for (delay, picture) in decoded.frames {
        // The fill ends on a whole pixel in every frame, so a GIF's hard edge is right too.
        try expectAlike(picture, scene.bitmap(value: frames[elapsed / 50].value), within: type == "gif" ? 2 : 0)
        elapsed += delay
      }
      #expect(elapsed == 1000)
    }
  }

  @Test(.needs("chromium", "ffmpeg"), arguments: [60.0, 30, 24]) func aGIFKeepsItsDuration(rate: Double) throws {
    let notices = try write("bar.gif", rate: rate).notices
    let delays = try decode("bar.gif", in: Browser(opening: scratch.write("", to: "page.html"))).frames.map(\.0)
    #expect(delays.reduce(0, +) == 1000 && delays.allSatisfy { $0 >= 20 })
    #expect(notices.count == (rate > 50 ? 1 : 0))
  }

  @Test(.needs("ffmpeg"), arguments: ["pixel", "aqua"], [Color.clear, .white])
  func aGIFsCornersShowTheBackgroundInEveryFrame(theme: String, background: Color) throws {
    var scene = try Scene.small(theme)
    scene.backgroundColor = background
    scene.cornerRadius = 6
    try Exporter(scene).writeAnimation(.values(9), to: scratch["bar.gif"])
    let bytes = try scratch.shell(
      "ffmpeg -v error -i bar.gif -vf crop=1:1:0:0 -fps_mode passthrough -f rawvideo -pix_fmt rgba -"
    )
    .bytes
    try #require(bytes.count == 4 * 9)
    #expect(bytes.indices.allSatisfy { background == .white ? bytes[$0] == 255 : bytes[$0 | 3] == 0 })
  }

  @Test(.needs("ffmpeg"), arguments: ["webm", "mov", "mp4"]) func ffmpegReadsTheVideoBack(type: String) throws {
    let frames = try write("bar.\(type)", plays: 2).frames
    let decoder = type == "webm" ? "-c:v libvpx-vp9" : ""
    let bytes = try scratch.shell("ffmpeg -v error \(decoder) -i bar.\(type) -f rawvideo -pix_fmt rgba -").bytes
    let (width, height) = type == "mp4" ? (62, 16) : (61, 15)
    let size = 4 * width * height
    try #require(bytes.count == 40 * size)
    var expected = scene
    expected.backgroundColor = type == "mp4" ? .black : .clear
    for index in [0, 7, 27] {
      let picture = try Bitmap(width: width, height: height, bytes: Array(bytes[(index * size)...].prefix(size)))
      let render = try expected.bitmap(value: frames[index % 20].value)
      let error = try picture.cropped(to: render.bounds).meanDifference(from: render)
      #expect(error < (type == "mp4" ? 4 : 2.5))
      #expect(picture[58, 7].alpha == render[58, 7].alpha)
    }
  }

  @Test(.needs("ffmpeg"), arguments: ["gif", "webp", "webm", "mov", "mp4"])
  func theSameClipHasTheSameBytes(type: String) throws {
    for name in ["a", "b"] { _ = try write("\(name).\(type)") }
    let isSame = try scratch.bytes("a.\(type)") == scratch.bytes("b.\(type)")
    #expect(try isSame && scratch.names().count == 2)
  }

  @Test(.needs("pngcheck"), arguments: Compression.allCases) func pngcheckPasses(compression: Compression) throws {
    var exporter = Exporter(.classic)
    exporter.compression = compression
    try exporter.writeAnimation(.demonstration(of: .classic), to: scratch["animation.png"])
    try exporter.writeSheet(.values(101), to: scratch["sheet.png"])
    let result = try scratch.run(["pngcheck", "animation.png", "sheet.png"])
    #expect(result.status == 0, "\(result.output)")
  }
}
