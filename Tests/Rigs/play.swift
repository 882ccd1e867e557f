import Foundation

/// An app may have such names, as SwiftUI and WidgetKit do.
enum Timeline {}
enum Playback {}
enum Bar {}

/// Plays job.txt, whose lines job.py explains, and writes the answers and a screenshot.
@main struct Play {
  private let rigs = ["hud": hudRig, "mixed": mixedRig, "odd @2x": odd2xRig, "newer": newerRig]
  private var rig = hudRig
  private var bar: RetroBarRig.Bar
  private var width = 0
  private var screen: [UInt8] = []

  static func main() throws {
    var play = Play(bar: try hudRig.bar("hero"))
    let answers = try String(contentsOfFile: "job.txt", encoding: .utf8).split(separator: "\n").map { line in
      do { return try play.run(line.components(separatedBy: "\t")) } catch { return "\(error)" }
    }
    try (answers + [""]).joined(separator: "\n").write(toFile: "answers.txt", atomically: false, encoding: .utf8)
    let header = "P6 \(play.width) \(play.screen.count / 3 / play.width) 255\n"
    try Data(header.utf8 + play.screen).write(to: URL(filePath: "screenshot.png"))
  }

  private mutating func run(_ words: [String]) throws -> String {
    let numbers = words.map { Double($0) ?? 0 }
    let curves: [String: RetroBarRig.Curve] = ["linear": .linear, "easeIn": .easeIn, "easeOut": .easeOut]
    let curve = curves[words.count > 3 ? words[3] : ""] ?? .easeInEaseOut
    switch (words[0], words.count) {
    case ("size", _):
      width = Int(numbers[1])
      screen = Array(repeating: 128, count: 3 * width * Int(numbers[2]))
    case ("rig", _): rig = rigs[words[1]] ?? rig
    case ("bar", _): bar = try rig.bar(words[1])
    case ("set", 4): bar.set(numbers[1], duration: numbers[2], curve: curve)
    case ("set", _): try bar.set(numbers[1], of: words[4], duration: numbers[2], curve: curve)
    case ("follow", 2): bar.follow(numbers[1])
    case ("follow", _): try bar.follow(numbers[1], of: words[2])
    case ("advance", _): bar.advance(by: numbers[1])
    case ("marquee", _): try bar.setIndeterminate(words[1] == "1")
    case ("label", _): try bar.setText(words.dropFirst(2).first, ofLabel: words[1])
    case ("state", _): try bar.setState(words[2], of: words[1])
    case ("trigger", _): try bar.trigger(words[1])
    case ("color", 1): try bar.setColor(nil)
    case ("color", 2): try bar.setColor(Self.color(words[1]))
    case ("color", _): try bar.setColor(SIMD3(numbers[1...]))
    case ("get", _): return "\(words.count == 1 ? bar.value : try bar.value(of: words[1]))"
    case ("where", _): return Self.text(of: try bar.frame(of: words[1]))
    case ("idle", _): return bar.isStill ? "0" : "1"
    case ("arrivals", _): return try arrivals()
    case ("draw", _): try draw(x: Int(numbers[1]), y: Int(numbers[2]))
    case ("short", _):
      try screen.withUnsafeMutableBytes { [bar] in try bar.draw(into: .init(rebasing: $0[..<99]), bytesPerRow: 9999) }
    case ("resize", _):
      try bar.resize(to: numbers[1])
      return "\(bar.width) \(bar.height)"
    case ("quads", _):
      return bar.quads().map { quad in
        let looks = [quad.opacity, quad.tint.x, quad.tint.y, quad.tint.z, quad.turn.x, quad.turn.y].map(String.init(_:))
        return (["\(quad.page)", Self.text(of: quad.source), Self.text(of: quad.target)] + looks).joined(separator: " ")
      }.joined(separator: " ")
    default: return "unknown call"
    }
    return ""
  }

  /// Says when each `done` of a few steps was called, and with what.
  private func arrivals() throws -> String {
    var calls: [String] = []
    let bar = try mixedRig.bar("classic")
    bar.set(1, duration: 1) { calls.append("\($0)@\(bar.time)") }
    bar.advance(by: 0.5)
    bar.set(0.2, duration: 1) { arrived in
      calls.append("\(arrived)@\(bar.time)")
      bar.set(0.4, duration: 2) { calls.append("\($0)@\(bar.time)") }
    }
    bar.advance(by: 10)
    return calls.joined(separator: " ")
  }

  private mutating func draw(x: Int, y: Int) throws {
    let stride = 4 * bar.width + 8
    var bytes = [UInt8](repeating: 0, count: stride * bar.height)
    try bytes.withUnsafeMutableBytes { [bar] in try bar.draw(into: $0, bytesPerRow: stride) }
    for row in 0..<bar.height {
      for index in 0..<3 * bar.width {
        let pixel = row * stride + index / 3 * 4
        screen[3 * ((y + row) * width + x) + index] = UInt8(
          min(Int(bytes[pixel + index % 3]) + (256 - Int(bytes[pixel + 3])) / 2, 255))
      }
    }
  }

  private static func color(_ hex: String) -> SIMD3<Double> {
    let number = Int(hex.dropFirst(), radix: 16) ?? 0
    return SIMD3(Double(number >> 16), Double(number >> 8 & 255), Double(number & 255)) / 255
  }

  private static func text(of rect: RetroBarRig.Rect) -> String { "\(rect.x) \(rect.y) \(rect.width) \(rect.height)" }
}
