// Plays the rigs that `retrobar rig --for swift` writes. It needs only the standard library. Lengths are pixels.
//
//   let hp = try hudRig.bar("hp")
//   hp.set(73.0 / 120)
//   hp.advance(by: seconds)
//   let pixels = hp.picture().bytes
//
// A wrong name throws. No number or text does, so that a bar never stops a running game.
//
// `RetroBarRig` is the only name that a target sees. Its calls come first, and the private parts follow.

/// Some bars, and the textures that they are drawn from.
struct RetroBarRig: Sendable {
  /// A call that cannot work.
  struct Failure: Error, CustomStringConvertible {
    let description: String
  }

  /// Red, green, blue and alpha bytes, row by row from the top. The colours are premultiplied by the alpha.
  struct Picture: Hashable, Sendable {
    let width: Int
    let height: Int
    let bytes: [UInt8]
  }

  /// A rectangle in pixels, from the top left.
  struct Rect: Hashable, Sendable {
    let x: Double
    let y: Double
    let width: Double
    let height: Double
  }

  /// A part of a page, to be stretched over a part of the bar's picture, source-over.
  struct Quad: Hashable, Sendable {
    /// An index into the rig's pages.
    let page: Int
    let source: Rect
    let target: Rect
    let opacity: Double
    /// The red, green and blue that the page's colours are multiplied by.
    let tint: SIMD3<Double>
    /// The cosine and the sine of the clockwise angle by which the target is turned about its top left corner.
    let turn: SIMD2<Double>
  }

  /// How an animation gathers and loses speed.
  enum Curve: Sendable {
    case linear, easeIn, easeOut, easeInEaseOut
  }

  private let format: Int
  private let designs: [RigDesign]
  private let atlas: [RigPicture]

  /// The exported file calls this.
  init(format: Int, tables: StaticString, pixels: StaticString) {
    self.format = format
    designs = format == 2 ? RigTables(tables).designs : []
    atlas = format == 2 ? RigPicture.pages(in: pixels) : []
  }

  /// Returns the textures that quads refer to. They are also in the PNG files of the export.
  func pages() -> [Picture] { atlas.map { Picture($0, zoom: 1) } }

  /// Makes a bar with values and a clock of its own.
  func bar(_ name: String) throws(Failure) -> Bar {
    guard format == 2 else {
      throw Failure(description: "the rig has format \(format), and this player reads format 2; export both again")
    }
    return Bar(designs[try designs.map { $0.name }.index(of: name, kind: "bar")], atlas: atlas)
  }
}

extension RetroBarRig.Picture {
  fileprivate init(_ picture: RigPicture, zoom: Int) {
    let (width, height): (Int, Int) = (picture.width * zoom, picture.height * zoom)
    var bytes: [UInt8] = [UInt8](repeating: 0, count: 4 * width * height)
    for index in 0..<width * height {
      let pixel: UInt32 = picture.pixels[index / width / zoom * picture.width + index % width / zoom]
      bytes[4 * index] = UInt8(truncatingIfNeeded: pixel >> 16)
      bytes[4 * index + 1] = UInt8(truncatingIfNeeded: pixel >> 8)
      bytes[4 * index + 2] = UInt8(truncatingIfNeeded: pixel)
      bytes[4 * index + 3] = UInt8(truncatingIfNeeded: pixel >> 24)
    }
    self.init(width: width, height: height, bytes: bytes)
  }
}

extension RetroBarRig.Rect {
  fileprivate init(_ rect: RigRect) {
    self.init(x: rect.x, y: rect.y, width: rect.z, height: rect.w)
  }
}

extension [String] {
  fileprivate func index(of name: String, kind: String) throws(RetroBarRig.Failure) -> Int {
    if let index = firstIndex(of: name) { return index }
    let known: String = filter { !$0.isEmpty }.joined(separator: ", ")
    throw RetroBarRig.Failure(description: "unknown \(kind) '\(name)'; there is: \(known.isEmpty ? "none" : known)")
  }
}

extension RetroBarRig {
  /// One bar on screen. Use it from one thread at a time.
  final class Bar {
    /// The clock, in seconds since the bar was made.
    private(set) var time: Double = 0
    /// Called once for each kind of number or character that was ignored.
    var onWarning: (String) -> Void = { print("retrobar: \($0)") }

    private let design: RigDesign
    private let atlas: [RigPicture]
    private var playback: Playback
    private var player: RigPlayer<RigOrigin>
    private var inputs: RigInputs = RigInputs()
    private var awaitsValue: Bool
    /// For each value, what to call when it arrives.
    private var completions: [[(Bool) -> Void]]
    private var warnings: [String] = []
    /// The last frame, until a text changes.
    private var shown: (inputs: RigInputs, quads: [RigQuad<RigOrigin>], readsTime: Bool)?

    fileprivate init(_ design: RigDesign, atlas: [RigPicture]) {
      self.design = design
      self.atlas = atlas
      playback = Playback(rules: design.rules)
      player = RigPlayer(
        formulas: design.formulas, isVertical: design.axis == 1, thickness: design.size[1 - design.axis] / design.zoom)
      completions = design.rules.map { _ in [] }
      awaitsValue = design.marquee == .untilValue
      inputs.isIndeterminate = design.marquee == .on || awaitsValue
      inputs.length = design.size[design.axis] / design.zoom
    }

    var width: Int { design.axis == 0 ? inputs.length * design.zoom : design.size.x }
    var height: Int { design.axis == 1 ? inputs.length * design.zoom : design.size.y }
    /// The pixels in one of the scene's points.
    var scale: Double { design.scale }
    /// Whether to filter the pages linearly. If not, take the nearest pixel.
    var isSmooth: Bool { design.isSmooth }
    /// Whether the marquee shows in place of the value.
    var isIndeterminate: Bool { inputs.isIndeterminate }
    /// What the main value shows now.
    var value: Double { playback.value(of: 0, at: time) }

    /// Whether the picture stays as it is until the next call that changes the bar.
    var isStill: Bool {
      _ = currentQuads()
      return time >= playback.end && shown?.readsTime == false && completions.allSatisfy { $0.isEmpty }
    }

    /// What a named value shows now.
    func value(of name: String) throws(Failure) -> Double { playback.value(of: try index(ofValue: name), at: time) }

    /// Heads for a value from 0 to 1. It is safe to call in every frame.
    ///
    /// `done` is called once: with true when the value and its followers are at rest, or with false when another change
    /// comes first.
    func set(_ value: Double, duration: Double = 0, curve: Curve = .easeInEaseOut, done: ((Bool) -> Void)? = nil) {
      move(0, to: value, duration: duration, curve: curve, done: done)
    }

    /// Does the same for a named value.
    func set(
      _ value: Double, of name: String, duration: Double = 0, curve: Curve = .easeInEaseOut,
      done: ((Bool) -> Void)? = nil
    ) throws(Failure) {
      move(try index(ofSettable: name), to: value, duration: duration, curve: curve, done: done)
    }

    /// Glides after progress that arrives as a stream, at any rate.
    func follow(_ value: Double) { follow(value, at: 0) }

    /// Does the same for a named value.
    func follow(_ value: Double, of name: String) throws(Failure) { follow(value, at: try index(ofSettable: name)) }

    /// Puts a named value in one of its states.
    func setState(_ state: String, of name: String) throws(Failure) {
      let index: Int = try index(ofValue: name)
      guard let states = design.rules[index].states else { throw Failure(description: "'\(name)' has no states") }
      let chosen: Int = try states.index(of: state.lowercased(), kind: "state")
      move(index, to: ValueRule.value(ofState: chosen, among: states.count))
    }

    /// Fires an effect. One that is running starts again.
    func trigger(_ name: String) throws(Failure) {
      let index: Int = try index(ofValue: name)
      guard design.rules[index].effect != nil else { throw Failure(description: "'\(name)' is not an effect") }
      move(index, to: 1)
    }

    /// Shows the marquee, or the value again.
    func setIndeterminate(_ isOn: Bool) throws(Failure) {
      guard !isOn || design.marquee != .leftOut else {
        throw Failure(description: "'\(design.name)' has no marquee; export it without --no-marquee")
      }
      awaitsValue = false
      inputs.isIndeterminate = isOn
    }

    /// Sets the fill's red, green and blue, from 0 to 1. With nil it has its own colour again.
    func setColor(_ color: SIMD3<Double>?) throws(Failure) {
      guard design.reasonForFixedColor.isEmpty else {
        throw Failure(description: "'\(design.name)' cannot be recoloured: \(design.reasonForFixedColor)")
      }
      guard color == color else { return warn("a colour that is not a number was ignored") }
      inputs.color = color?.clamped(lowerBound: .zero, upperBound: .one)
      if inputs.color != color { warn("a colour's channels are from 0 to 1, and one outside that was clamped") }
    }

    /// Gives a label a text, or with nil its own again.
    func setText(_ text: String?, ofLabel name: String) throws(Failure) {
      let glyphs: [Unicode.Scalar] = design.labelGlyphs[try design.labelNames.index(of: name, kind: "label")]
      guard player.texts[name] != text else { return }
      for character in (text ?? "").unicodeScalars where !glyphs.contains(character) {
        warn("the label '\(name)' has no glyph for '\(String(character))'; export it with --glyphs")
      }
      player.texts[name] = text
      shown = nil
    }

    /// Sets the picture's length along the bar, as near as the rig allows. `width` and `height` tell the result.
    func resize(to pixels: Double) throws(Failure) {
      guard design.reasonForFixedLength.isEmpty else {
        throw Failure(description: "'\(design.name)' cannot be resized: \(design.reasonForFixedLength)")
      }
      guard !pixels.isNaN else { return warn("a length that is not a number was ignored") }
      let allowed: Double = min(max(pixels, Double(design.lengths.x)), Double(design.lengths.y))
      inputs.length = Int((allowed / Double(design.zoom)).roundedHalfUp)
    }

    /// Returns where a named layer, `track` or `fill` is now, before any transform.
    func frame(of name: String) throws(Failure) -> Rect {
      let formulas: [Int] = design.frames[try design.frameNames.index(of: name, kind: "frame")]
      return Rect(RigRect(player.values(of: formulas, with: currentInputs())) * Double(design.zoom))
    }

    /// Moves the clock on, and calls each `done` that falls due. The clock never goes back.
    func advance(by seconds: Double) {
      guard seconds.isFinite else { return warn("a time step that is not a finite number was ignored") }
      let goal: Double = time + max(seconds, 0)
      // A `done` that keeps starting steps of no length would never return, so the next of them waits for the next call.
      var lastArrivals: [Double] = completions.map { _ in -1 }
      while let index = nextArrival(by: goal, after: lastArrivals) {
        lastArrivals[index] = playback.arrival(of: index)
        time = max(time, lastArrivals[index])
        let due: [(Bool) -> Void] = completions[index]
        completions[index] = []
        for done in due { done(true) }
      }
      time = playback.settled(max(time, goal))
    }

    /// Returns what to draw now, bottom first.
    func quads() -> [Quad] {
      currentQuads().map { quad in
        let origin: RigOrigin = quad.page ?? .zero
        return Quad(
          page: origin.x, source: Rect(quad.source + RigRect(Double(origin.y), Double(origin.z), 0, 0)),
          target: Rect(quad.target * Double(design.zoom)), opacity: quad.opacity, tint: quad.tint, turn: quad.turn)
      }
    }

    /// Draws the bar as it is now.
    func picture() -> Picture {
      var picture: RigPicture = RigPicture(width: width / design.zoom, height: height / design.zoom)
      for var quad in currentQuads() {
        let origin: RigOrigin = quad.page ?? .zero
        quad.source += RigRect(Double(origin.y), Double(origin.z), 0, 0)
        picture.paint(quad, from: atlas[origin.x], isSmooth: design.isSmooth)
      }
      return Picture(picture, zoom: design.zoom)
    }

    /// Replaces the top left of a buffer with the bytes of ``picture()``.
    func draw(into buffer: UnsafeMutableRawBufferPointer, bytesPerRow: Int) throws(Failure) {
      let rowBytes: Int = 4 * width
      guard bytesPerRow >= rowBytes, buffer.count >= rowBytes, (buffer.count - rowBytes) / bytesPerRow >= height - 1
      else {
        throw Failure(
          description: "the bar needs \(height) rows of \(rowBytes) bytes, and the buffer has \(buffer.count) bytes "
            + "in rows of \(bytesPerRow)")
      }
      let bytes: [UInt8] = picture().bytes
      for row in 0..<height {
        buffer[(row * bytesPerRow)...].copyBytes(from: bytes[row * rowBytes..<(row + 1) * rowBytes])
      }
    }

    private func currentInputs() -> RigInputs {
      var now: RigInputs = inputs
      now.time = time
      now.values = design.rules.indices.map { playback.value(of: $0, at: time) }
      guard now.isIndeterminate else { return now }
      // Under the marquee, the main value counts as 0 in sums too.
      now.values[0] = 0
      for index in design.rules.indices where design.rules[index].weights != nil {
        now.values[index] = design.rules[index].shown(nil) { now.values[$0] }
      }
      return now
    }

    private func currentQuads() -> [RigQuad<RigOrigin>] {
      let now: RigInputs = currentInputs()
      if var last = shown {
        if !last.readsTime { last.inputs.time = time }
        if last.inputs == now { return last.quads }
      }
      let quads: [RigQuad<RigOrigin>] = player.quads(of: design.items, with: now)
      shown = (now, quads, player.readsTime)
      return quads
    }

    private func move(
      _ index: Int, to value: Double, duration: Double = 0, curve: Curve = .linear, done: ((Bool) -> Void)? = nil
    ) {
      guard !value.isNaN else {
        warn("a value that is not a number was ignored")
        done?(false)
        return
      }
      if !duration.isFinite { warn("a duration that is not a finite number was taken as 0") }
      if awaitsValue, index == 0 { try? setIndeterminate(false) }
      let step: Timeline.Step = Timeline.Step(
        at: time, to: min(max(value, 0), 1), duration: duration.isFinite ? max(duration, 0) : 0,
        curve: TimingCurve(curve))
      // On a bar at rest, a step that goes nowhere still delays its `done`.
      if playback.isRedundant(step, of: index), done == nil || time < playback.end - Playback.clockTolerance {
        if let done { completions[index].append(done) }
        return
      }
      let didArrive: Bool = time >= playback.arrival(of: index) - Playback.clockTolerance
      if step.end == 0 { playback.start(index, at: step.value) }
      playback.add(step, to: index)
      playback.forget(before: time)
      let earlier: [(Bool) -> Void] = completions[index]
      completions[index] = done.map { [$0] } ?? []
      for done in earlier { done(didArrive) }
    }

    private func follow(_ value: Double, at index: Int) {
      let target: Double = value.isNaN ? value : min(max(value, 0), 1)
      guard let duration = playback.duration(following: target, of: index, at: time) else { return }
      move(index, to: target, duration: duration)
    }

    /// The value whose `done` is the first to fall due.
    private func nextArrival(by goal: Double, after lastArrivals: [Double]) -> Int? {
      let due: [Int] = completions.indices.filter { index in
        guard !completions[index].isEmpty else { return false }
        let arrival: Double = playback.arrival(of: index)
        return arrival <= goal + Playback.clockTolerance && arrival > lastArrivals[index]
      }
      return due.min { playback.arrival(of: $0) < playback.arrival(of: $1) }
    }

    private func index(ofValue name: String) throws(Failure) -> Int {
      try design.valueNames.index(of: name, kind: "value")
    }

    private func index(ofSettable name: String) throws(Failure) -> Int {
      let index: Int = try index(ofValue: name)
      guard design.rules[index].weights == nil else {
        throw Failure(description: "'\(name)' is a sum, and cannot be set; set the values that it adds up")
      }
      guard design.rules[index].states == nil else {
        throw Failure(description: "'\(name)' takes a state and not a number; call setState(_:of:)")
      }
      return index
    }

    private func warn(_ message: String) {
      guard !warnings.contains(message) else { return }
      warnings.append(message)
      onWarning(message)
    }
  }
}

extension TimingCurve {
  fileprivate init(_ curve: RetroBarRig.Curve) {
    switch curve {
    case .linear: self = .linear
    case .easeIn: self = .easeIn
    case .easeOut: self = .easeOut
    case .easeInEaseOut: self = .easeInEaseOut
    }
  }
}
