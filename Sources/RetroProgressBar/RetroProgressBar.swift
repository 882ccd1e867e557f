/// A live bar: a scene, the changes to its value, and a clock that the host advances.
///
/// ```swift
/// let bar = RetroProgressBar()
/// try bar.setValueWithAnimation(0.6) { finished in print(finished) }
/// try bar.advance(by: 1 / 60)
/// let frame = try bar.bitmap()
/// ```
///
/// Use a bar from one thread at a time.
public final class RetroProgressBar {

  /// What is drawn. A change shows in the next frame.
  public var scene: Scene {
    didSet {
      prepared = nil
      playback.adopt(scene, at: time)
    }
  }
  /// The clock, in seconds since the bar was created.
  public private(set) var time: Double = 0
  /// At least the last 1,000 changes of the values. Exporting the timeline reproduces the live frames
  /// from its first step on.
  public var timeline: Timeline { log.timeline }

  private var log: StepLog = StepLog()

  private var playback: Playback = Playback() { didSet { cachedMoment = nil } }
  /// The cached result of `moment`, and whether the values had stopped changing by then.
  private var cachedMoment: (moment: Moment, isAtRest: Bool)?
  private var completions: [(Bool) -> Void] = []
  private let compositor: Compositor
  /// The cached evaluator, and the host scale that it was made for, which is nil for the scene's own scale.
  private var prepared: (evaluator: SceneEvaluator, hostScale: Double?)?
  /// If the last frame was drawn into a Cairo context: that context's scale, and whether the bar was on its pixel grid.
  private var host: (scale: Double, isOnGrid: Bool)?

  /// Creates a bar at value 0 and time 0.
  public init(scene: Scene = .classic) {
    self.scene = scene
    compositor = Compositor()
    playback.adopt(scene, at: 0)
  }

  /// Creates a bar with the scene and the state of another, but not its completions. The two share
  /// their immutable data.
  private init(cloning other: RetroProgressBar) {
    let clone: (compositor: Compositor, evaluator: SceneEvaluator?) = other.compositor.clone()
    compositor = clone.compositor
    scene = other.scene
    time = other.time
    playback = other.playback
    log = other.log
    if let evaluator = clone.evaluator, let theirs = other.prepared { prepared = (evaluator, theirs.hostScale) }
  }

  /// Returns a bar with this one's scene, values and clock, but not its completions.
  ///
  /// This is far cheaper than creating one. The two share their layout, their images and the pixels of layers that stand
  /// still, and can be used from different threads.
  public func copy() -> RetroProgressBar { RetroProgressBar(cloning: self) }

  deinit { for completion in completions { completion(false) } }

  /// The colour of the fill.
  public var progressColor: Color {
    get { scene.progressColor }
    set { scene.progressColor = newValue }
  }

  /// The radius of the outline, or nil for capsule ends.
  public var cornerRadius: Double? {
    get { scene.cornerRadius }
    set { scene.cornerRadius = newValue }
  }

  /// The width of the border, half of which shows.
  public var borderWidth: Double {
    get { scene.borderWidth }
    set { scene.borderWidth = newValue }
  }

  /// The border's colours, from top to bottom.
  public var borderColors: [Color] {
    get { scene.borderColors }
    set { scene.borderColors = newValue }
  }

  /// The value that shows now.
  public var value: Double { playback.value(of: 0, at: time) }

  /// Whether a value is still on its way to the last one set. Followers count too.
  public var isAnimating: Bool { cachedMoment?.isAtRest != true && time < playback.end - Playback.clockTolerance }

  /// The seconds for which the host can sleep after drawing: 0 while anything moves, or nil if no change is pending.
  public var timeUntilNextChange: Double? {
    guard cachedMoment?.isAtRest == true || time >= playback.mainEnd - Playback.clockTolerance else { return 0 }
    var next: Double
    do {
      next = try evaluator(forHostScale: host?.scale).nextChange(after: moment) ?? .infinity
    } catch {
      // The error may belong to this moment only.
      next = scene.period == nil ? .infinity : time
    }
    if isAnimating { next = min(next, playback.nextNamedChange(after: time) ?? .infinity) }
    if !completions.isEmpty { next = min(next, playback.arrival(of: 0)) }
    return next.isFinite ? max(next - time, 0) : nil
  }

  /// Shows a value at once, interrupting any animation. It is clamped to 0 … 1; NaN and infinity throw.
  public func setValue(_ value: Double) throws {
    try setValueWithAnimation(value, duration: 0)
  }

  /// Animates from the value that shows now, interrupting any earlier animation.
  ///
  /// If the bar is already heading for this value and will reach it no later, nothing is interrupted. A game can
  /// therefore set the value in every frame.
  ///
  /// - Parameters:
  ///   - value: The value to reach. It is clamped to 0 … 1; NaN and infinity throw.
  ///   - duration: The seconds that it takes.
  ///   - animationType: How it gathers and loses speed.
  ///   - completion: Called exactly once: with true from ``advance(by:)`` when the value and its followers are at rest,
  ///     or with false when another change comes first or the bar is released. It is not called if this method throws.
  public func setValueWithAnimation(
    _ value: Double, duration: Double = 1, animationType: TimingCurve = .easeInEaseOut,
    completion: ((Bool) -> Void)? = nil
  ) throws {
    let step: Timeline.Step = try Timeline.Step(at: time, to: value, duration: duration, curve: animationType)
      .validated()
    // Skip a redundant step, unless the bar is at rest and there is a completion: the step then delays that completion.
    guard !playback.isRedundant(step, of: 0) || completion != nil && !isAnimating else {
      if let completion { completions.append(completion) }
      return
    }
    let didFinish: Bool = time >= playback.arrival(of: 0) - Playback.clockTolerance
    play(step, of: 0)
    if scene.awaitsValue { scene.didReceiveValue() }
    let earlier = completions
    completions = completion.map { [$0] } ?? []
    for completion in earlier { completion(didFinish) }
  }

  /// Animates towards a value that is reported repeatedly, at any rate.
  ///
  /// The value that shows never jumps or overshoots. It stays within a quarter of a second of the reports, and moves
  /// without stopping as long as they arrive at least that often.
  public func follow(_ value: Double) throws {
    let target: Double = try value.asProgress()
    guard let duration = playback.duration(following: target, of: 0, at: time) else { return }
    try setValueWithAnimation(target, duration: duration, animationType: .linear)
  }

  /// Sets one of the scene's ``Scene/values``, at once or over `duration` seconds.
  public func setValue(
    _ value: Double, named name: String, duration: Double = 0, animationType: TimingCurve = .easeInEaseOut
  ) throws {
    try play(Timeline.Step(of: name, at: time, to: value, duration: duration, curve: animationType).validated())
  }

  /// Puts one of the scene's ``Scene/values`` in one of its states.
  public func setState(_ state: String, of name: String) throws {
    try play(Timeline.Step(of: name, at: time, toState: state))
  }

  /// Returns the state that one of the scene's ``Scene/values`` is in, in lower case.
  public func state(of name: String) throws -> String {
    let rule: ValueRule = playback.rules[try playback.index(ofValueNamed: name)]
    guard let state = rule.state(at: try value(named: name)) else {
      throw RetroBarError("\(name.quoted) has no states")
    }
    return state
  }

  /// Fires one of the scene's effects. An effect that is running starts again.
  public func trigger(_ name: String) throws {
    guard playback.rules[try playback.index(ofValueNamed: name)].effect != nil else {
      throw RetroBarError("\(name.quoted) is not an effect; give it \"lasts\", or set it to a number")
    }
    try setValue(1, named: name)
  }

  private func play(_ named: Timeline.Step) throws {
    let index: Int = try playback.index(ofValueNamed: named.name)
    let step: Timeline.Step = try playback.rules[index].playable(named)
    if !playback.isRedundant(step, of: index) { play(step, of: index) }
  }

  private func play(_ step: Timeline.Step, of index: Int) {
    // A value that is set before the clock starts is where the bar begins.
    if step.end == 0, playback.start(index, at: step.value), index == 0 { log.start(at: step.value) }
    playback.add(step, to: index)
    playback.forget(before: time)
    log.append(step)
  }

  /// Returns what one of the scene's ``Scene/values`` shows now.
  public func value(named name: String) throws -> Double {
    try playback.value(of: playback.index(ofValueNamed: name), at: time)
  }

  /// Applies a document's scene keys and `overrides` to the live scene. If it throws, nothing has changed.
  ///
  /// The clock, the running animation and the caches of unaffected layers are preserved. `extraLayers` replace those of
  /// an earlier update.
  public func update(json: String, registry: LayerRegistry = .standard) throws {
    let (updated, valueNames) = try scene.updated(with: json, registry: registry)
    var played = playback
    played.adopt(updated, at: time, restarted: valueNames)
    // Paint now, so that a missing font or a damaged image throws here. The next frame reuses the work.
    prepared = nil
    let evaluator: SceneEvaluator = try compositor.evaluator(
      for: updated.fitted(toHostScale: host?.scale ?? updated.scale))
    try compositor.prepare(evaluator.composition(at: played.moment(at: time)))
    playback = played
    scene = updated
  }

  /// Gives a named label another text, far more quickly than a change of the scene does.
  ///
  /// A text that the label's font cannot draw throws, and the bar keeps its old one.
  public func setText(_ text: String, ofLayer name: String) throws {
    let evaluator: SceneEvaluator = try evaluator(forHostScale: host?.scale)
    try evaluator.setText(text, ofLayer: name) { try compositor.checkText($0, in: evaluator.raster) }
    scene.layers = evaluator.scene.layers
  }

  /// Returns where a named layer, or `bar`, `track` or `fill`, is now: in the picture's points, before any transform.
  public func frame(ofLayer name: String) throws -> Rect {
    try evaluator(forHostScale: host?.scale).frame(ofLayer: name, at: moment)
  }

  /// The frame of a named layer or of a part of the bar, in the pixels of the picture.
  package func pixelFrame(ofLayer name: String) throws -> PixelRect {
    let frame: Rect = try frame(ofLayer: name)
    func pixels(_ points: Double) -> Int {
      Int((points * scene.scale).rounded().clamped(to: -Limits.coordinate...Limits.coordinate)) * scene.zoom
    }
    return PixelRect(
      x: pixels(frame.x), y: pixels(frame.y), width: pixels(frame.maxX) - pixels(frame.x),
      height: pixels(frame.maxY) - pixels(frame.y))
  }

  /// Moves the clock on, and calls the completions that fall due.
  ///
  /// A completion sees the clock at its animation's end, so what it starts does not depend on the size of the step.
  public func advance(by seconds: Double) throws {
    try seconds.checked(in: 0...Limits.times.upperBound - time, as: "the seconds to advance by")
    let goal = time + seconds
    var lastEnd = -Double.infinity
    // Requiring `end` to increase prevents an endless loop when a completion keeps starting zero-length animations.
    // Such a completion waits for the next call.
    while !completions.isEmpty, case let end = playback.arrival(of: 0), end <= goal + Playback.clockTolerance,
      end > lastEnd
    {
      lastEnd = end
      time = max(time, lastEnd)
      let due = completions
      completions = []
      for completion in due { completion(true) }
    }
    time = max(time, goal)
    if cachedMoment?.isAtRest != true { time = playback.settled(time) }
  }

  /// Returns the pixels that would differ from the frame that the host got last: all of them if it has had none, and an
  /// empty rectangle if there is nothing to draw.
  ///
  /// After ``draw(in:)`` at a scale other than the scene's, the rectangle covers the change at both scales, measured
  /// from the bar's corner. For the smallest rectangle, give the scene the context's scale.
  public func changedRect() throws -> PixelRect {
    let frame = try evaluator(forHostScale: host?.scale).composition(at: moment)
    let damage = try compositor.damage(showing: frame)
    guard let host else { return damage }
    // If the bar is not aligned with the host's pixel grid, a change also affects the neighbouring pixels.
    let reach = host.isOnGrid ? damage : damage.grown(by: 1).intersection(frame.finishedBounds)
    return [host.scale, scene.scale].reduce(.zero) { $0.union(reach.covering(times: $1 / frame.raster.scale)) }
  }

  /// Renders the present frame.
  public func bitmap() throws -> Bitmap {
    let bitmap: Bitmap = try compositor.bitmap(of: evaluator().composition(at: moment))
    host = nil
    return bitmap
  }

  /// Renders the present frame into the host's memory, as `Compositor.render` does.
  public func render(into buffer: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat) throws {
    try render(value: value, time: time, into: PixelBuffer(buffer, stride: stride, format: format))
  }

  /// Updates a buffer that holds the last frame rendered into a buffer, and returns the pixels that were written.
  ///
  /// The first call writes every pixel. So does a call after a change of size, address, stride or format, or after the
  /// buffer was cleared.
  @discardableResult
  public func renderChanges(into buffer: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat) throws
    -> PixelRect
  {
    let written: PixelRect = try compositor.renderChanges(
      evaluator().composition(at: moment), into: PixelBuffer(buffer, stride: stride, format: format))
    host = nil
    return written
  }

  package func render(value: Double, time: Double, into buffer: PixelBuffer) throws {
    compositor.forgetBuffers()
    try compositor.renderChanges(evaluator().composition(at: moment(value: value, time: time)), into: buffer)
    host = nil
  }

  /// Draws the present frame into the host's `cairo_t`, as `Compositor.draw` does.
  public func draw(in context: OpaquePointer) throws {
    try draw(value: value, time: time, in: context)
  }

  package func draw(value: Double, time: Double, in context: OpaquePointer) throws {
    let scale = try Compositor.scale(of: context)
    let frame = try evaluator(forHostScale: scale).composition(at: moment(value: value, time: time))
    host = (scale, try compositor.draw(frame, in: context))
  }

  /// The values that show now, and the time.
  public var moment: Moment {
    if let cachedMoment, cachedMoment.isAtRest || cachedMoment.moment.time == time {
      return Moment(value: cachedMoment.moment.value, time: time, named: cachedMoment.moment.named)
    }
    let now: Moment = playback.moment(at: time)
    cachedMoment = (now, time >= playback.end)
    return now
  }

  /// A moment with a value and a time from the host, and this bar's current named values.
  private func moment(value: Double, time: Double) -> Moment {
    Moment(value: value, time: time, named: moment.named)
  }

  package func evaluator(forHostScale hostScale: Double? = nil) throws -> SceneEvaluator {
    if let prepared, prepared.hostScale == hostScale { return prepared.evaluator }
    let evaluator: SceneEvaluator = try compositor.evaluator(for: scene.fitted(toHostScale: hostScale ?? scene.scale))
    prepared = (evaluator, hostScale)
    return evaluator
  }
}
