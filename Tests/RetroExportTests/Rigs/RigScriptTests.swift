import Foundation
import RetroExport
import Testing

@testable import TestSupport

/// `Fixtures/rigs/format-2` holds a rig, and a script of calls with the quads that must result. The players in other
/// languages run that script in `.ci/check-rigs`. Here the live bar supplies the values, and the Swift player the quads.
struct RigScriptTests {
  private static let names = ["hero", "aero", "column", "counter", "dial", "needle"]

  /// One bar as a game drives it.
  private struct Game {
    let rig: StoredRig
    let bar: RetroProgressBar
    var inputs = RigInputs()
    var texts: [String: String] = [:]

    init(_ name: String) throws {
      let root = try JSONSerialization.jsonObject(
        with: Data(contentsOf: URL(fileURLWithPath: fixture("rigs/format-2/hud.rig"))))
      rig = try StoredRig(root as? [String: Any] ?? [:], bar: name)
      bar = RetroProgressBar(scene: try RigScriptTests.scene(name))
      inputs.length = rig.length
    }

    mutating func run(_ call: [Any]) throws {
      let words = call.map { $0 as? String }
      let number = (call[1] as? NSNumber)?.doubleValue ?? 0
      switch words[0] {
      case "set":
        let (duration, curve) = (numbers([call[2]])[0], try TimingCurve(parsing: words[3] ?? ""))
        if let name = words[4] {
          try bar.setValue(number, named: name, duration: duration, animationType: curve)
        } else {
          try bar.setValueWithAnimation(number, duration: duration, animationType: curve)
        }
      case "advance": try bar.advance(by: number)
      case "state": try bar.setState(words[2] ?? "", of: words[1] ?? "")
      case "trigger": try bar.trigger(words[1] ?? "")
      case "resize": inputs.length = Int(number / rig.zoom)
      case "color": inputs.color = call[1] is NSNull ? nil : SIMD3(numbers(call[1]))
      case "label": texts[words[1] ?? ""] = words[2]
      default: inputs.isIndeterminate = call[1] as? Bool == true
      }
    }

    /// `error` is added to each value that is under way.
    func quads(error: Double = 0) throws -> [[Double]] {
      let rules = try bar.scene.valueRules.get()
      var now = inputs
      now.time = bar.time
      now.values = try rules.map { $0.name.isEmpty ? bar.value : try bar.value(named: $0.name) }
      if now.isIndeterminate { now.values[0] = 0 }
      now.values = now.values.map { bar.isAnimating && $0 > 0 && $0 < 1 ? $0 + error : $0 }
      for index in rules.indices where rules[index].weights != nil {
        now.values[index] = rules[index].shown(nil) { now.values[$0] }
      }
      return rig.quads(with: now, texts: texts)
    }
  }

  private static func scene(_ name: String) throws -> Scene {
    try Scene(contentsOfFile: fixture("rigs/format-2/scenes/\(name).json"))
  }

  private static func areNear(_ first: [[Double]], _ second: [[Double]], within tolerance: Double) -> Bool {
    first.count == second.count && zip(first.joined(), second.joined()).allSatisfy { abs($0 - $1) <= tolerance }
  }

  /// With `RETROBAR_RECORD=all` the script is written anew. The rig is too, but only if it has been deleted, because it
  /// also stands for the rigs that users have stored.
  @Test func theScriptIsWhatTheSwiftPlayerDoes() throws {
    let path = fixture("rigs/format-2/script.txt")
    if ProcessInfo.processInfo.environment["RETROBAR_RECORD"] == "all" {
      if !FileManager.default.fileExists(atPath: fixture("rigs/format-2/hud.rig")) { try writeRig() }
      let lines = try Self.names.flatMap(script).map(\.line)
      try "[\(lines.joined(separator: ",\n"))]\n".write(toFile: path, atomically: true, encoding: .utf8)
    }
    var game = try Game(Self.names[0])
    let calls = try #require(
      JSONSerialization.jsonObject(with: Data(contentsOf: URL(fileURLWithPath: path))) as? [[Any]])
    for (line, call) in calls.enumerated() {
      switch call[0] as? String {
      case "bar": game = try Game(call[1] as? String ?? "")
      case "quads":
        #expect(
          try Self.areNear(game.quads(), (call[1] as? [Any] ?? []).map(numbers), within: 0.001), "line \(line + 1)")
      default: try game.run(call)
      }
    }
    #expect(calls.count { $0[0] as? String == "quads" } > 100)
  }

  private func writeRig() throws {
    let scratch = try Scratch()
    for (format, suffix) in [(RigFormat.json, "json"), (.love, "lua"), (.godot, "gd"), (.c, "h"), (.swift, "swift")] {
      var options = RigOptions(format: format)
      options.recolors = true
      options.framesPerSecond = 4
      try Exporter().writeRig(
        of: Self.names.map { RigEntry($0, scene: try Self.scene($0)) }, to: scratch["hud.png"], options: options)
      for name in ["hud.png", "hud.\(suffix)"] {
        // Every JSON file among the fixtures is taken for a scene.
        let stored = fixture("rigs/format-2/\(name == "hud.json" ? "hud.rig" : name)")
        try Data(scratch.bytes(name)).write(to: URL(fileURLWithPath: stored))
      }
    }
  }

  private func script(for name: String) throws -> [JSON] {
    var random = SeededRandom(seed: name.utf8.count)
    var game = try Game(name)
    var calls: [JSON] = [["bar", .string(name)]]
    for _ in 0..<(name == "hero" ? 50 : 24) {
      let pause: JSON = ["advance", .number((random.number(0, 0.7) * 1000).rounded() / 1000)]
      for call in [try randomCall(in: game, using: &random), pause] {
        calls.append(call)
        try game.run(JSONSerialization.jsonObject(with: Data(call.line.utf8)) as? [Any] ?? [])
      }
      // Other players sample their curves, so a frame that hangs on the fifth decimal of a value is left out.
      let quads = try game.quads()
      guard try [-3e-5, 3e-5].allSatisfy({ try Self.areNear(quads, game.quads(error: $0), within: 0.008) }) else {
        continue
      }
      calls.append(["quads", .array(quads.map { .array($0.map { .number(($0 * 1000).rounded() / 1000) }) })])
    }
    return calls
  }

  private func randomCall(in game: Game, using random: inout SeededRandom) throws -> JSON {
    func set(_ name: JSON) -> JSON {
      let value = random.pick([0, 1] + (0..<5).map { _ in (pow(random.number(), 1.5) * 1e4).rounded() / 1e4 })
      return [
        "set", .number(value), .number(random.pick([0, 0.3, 0.8])), .string(random.pick(["linear", "easeOut"])), name,
      ]
    }
    var calls: [JSON] = (0..<5).map { _ in set(.null) } + [["indeterminate", .boolean(random.number() < 0.4)]]
    for rule in try game.bar.scene.valueRules.get().dropFirst() {
      if rule.kind == .input { calls.append(set(.string(rule.name))) }
      if let states = rule.states { calls.append(["state", .string(rule.name), .string(random.pick(states))]) }
      if rule.effect != nil { calls.append(["trigger", .string(rule.name)]) }
    }
    if let least = numbers(game.rig.keys["lengths"]).first {
      calls.append(["resize", .number(least + game.rig.zoom * random.number(0, 150).rounded())])
    }
    if game.rig.keys["recolors"] != nil {
      calls.append([
        "color",
        random.number() < 0.2 ? .null : .array((0..<3).map { _ in .number(random.number(0, 5).rounded() / 5) }),
      ])
    }
    for layer in try game.bar.scene.resolvedLayers(value: 0) where layer.kind == "label" {
      calls += [.null, "7", "1234567890"].map { ["label", .string(layer.name ?? ""), $0] }
    }
    return random.pick(calls)
  }
}
