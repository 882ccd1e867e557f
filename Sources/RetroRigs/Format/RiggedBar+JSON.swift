import RetroProgressBar

// The manual's "Rig format" describes these keys.
extension RiggedBar {
  /// `fonts` collects the glyph tables of all the rig's bars.
  package func json(places: [Piece: Place], fonts: inout [JSON]) throws -> JSON {
    let size: (width: Int, height: Int) = try scene.pixelSize()
    let rules: [ValueRule] = try scene.valueRules.get()
    let names: [String] = rules.map { rule in scene.values.keys.first { $0.normalized == rule.name } ?? "" }
    var writer: ItemWriter = ItemWriter(places: places, source: formulas, valueNames: names, fonts: fonts)
    let draw: JSON = writer.json(items)
    let frames: JSON = .object(frames.map { name, frame in (name, .array(frame.map { writer.reference(to: $0) })) })
    fonts = writer.fonts
    var members: JSON.Members = [
      ("size", [.integer(size.width), .integer(size.height)]), ("scale", .number(scene.scale * Double(scene.zoom))),
      ("smooth", .boolean(scene.isFilteredSmoothly)),
      ("values", .object(rules.indices.dropFirst().map { (names[$0], rules[$0].json(names: names)) })),
    ]
    if scene.isIndeterminate { members.append(("indeterminate", scene.awaitsValue ? "untilValue" : true)) }
    if scene.direction.isVertical { members.append(("vertical", true)) }
    if scene.zoom > 1 { members.append(("zoom", .integer(scene.zoom))) }
    switch lengths {
    case .success(let range):
      members.append(("lengths", .array([range.lowerBound, range.upperBound].map { .integer($0 * scene.zoom) })))
    case .failure(let failure): members.append(("fixed", .string(failure.reason)))
    }
    members.append(reasonForFixedColor.map { ("uncolored", .string($0)) } ?? ("recolors", true))
    if writer.hasTints { members.append(("tinted", true)) }
    if writer.hasTurns { members.append(("turned", true)) }
    if !hasMarquee { members.append(("marquee", false)) }
    return .object(members + [("frames", frames), ("formulas", .array(writer.formulas)), ("draw", draw)])
  }
}

extension ValueRule {
  /// `names` are those of all the values, as the scene spells them.
  fileprivate func json(names: [String]) -> JSON {
    var members: JSON.Members = []
    switch kind {
    case .input:
      return .number(start ?? 0)
    case .sum(let weights):
      let terms: [JSON] = weights.indices.filter { weights[$0] > 0 }.map {
        [.string(RigInput.value($0).name(among: names)), .number(weights[$0])]
      }
      return ["sum": .array(terms)]
    case .state(let states):
      return ["states": .strings(states), "start": .number(start ?? 0)]
    case .effect(let effect):
      members = [("lasts", .number(effect.duration)), ("start", .number(start ?? 0))]
      if let event = effect.event { members.append(("on", .string(event.rawValue))) }
      if effect.source > 0 { members.append(("of", .string(names[effect.source]))) }
    case .follower(let follower):
      let count: Int = follower.curve == .linear ? 1 : 128
      let samples: [Double] = (0...count).map {
        (follower.curve.progress(at: Double($0) / Double(count)) * 1e5).rounded() / 1e5
      }
      members = [
        ("delay", .number(follower.delay)), ("duration", .number(follower.duration)),
        ("curve", .array(samples.map(JSON.number))),
        ("bezier", .array((0..<4).map { .number(follower.curve.controls[$0]) })),
      ]
      if let start { members.append(("start", .number(start))) }
      if follower.side != 0 { members.append(("lags", follower.side > 0 ? "falls" : "rises")) }
      if follower.leader > 0 { members.append(("of", .string(names[follower.leader]))) }
    }
    return .object(members)
  }
}
