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
  /// The changes that ``timeline`` always remembers. Older ones are dropped, so a bar that runs for days does not grow.
  private static let rememberedSteps: Int = 1000

  /// What is drawn. A change shows in the next frame.
  public var scene: Scene
  /// The clock, in seconds since the bar was created.
  public private(set) var time: Double = 0
  /// The last 1,000 changes of the value, or more. Exporting it reproduces the live frames from its first step on.
  public private(set) var timeline: Timeline = Timeline()

  private var completion: ((Bool) -> Void)?
  private let compositor: Compositor = Compositor()
  /// The frame that the host got last.
  private var delivered: Composition?

  /// Creates a bar at value 0 and time 0.
  public init(scene: Scene = .classic) {
    self.scene = scene
  }

  deinit { completion?(false) }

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
  public var value: Double { timeline.value(at: time) }

  /// Whether the value is still on its way to the last one set.
  public var isAnimating: Bool { time < timeline.end - Self.clockTolerance }

  /// The seconds for which the host can sleep: 0 while anything moves, and nil if nothing will by itself.
  public var timeUntilNextChange: Double? {
    isAnimating || completion != nil ? 0 : scene.nextChange(after: time).map { max($0 - time, 0) }
  }

  /// Shows a value at once, interrupting any animation. It is clamped to 0 … 1; NaN and infinity throw.
  public func setValue(_ value: Double) throws {
    try setValueWithAnimation(value, duration: 0)
  }

  /// Animates from the value that shows now, interrupting any earlier animation.
  ///
  /// - Parameters:
  ///   - value: The value to reach. It is clamped to 0 … 1; NaN and infinity throw.
  ///   - duration: The seconds that it takes.
  ///   - animationType: How it gathers and loses speed.
  ///   - completion: Called exactly once: with true from ``advance(by:)`` when the clock reaches the end, or with
  ///     false when another change comes first or the bar is released. It is not called if this method throws.
  public func setValueWithAnimation(
    _ value: Double, duration: Double = 1, animationType: TimingCurve = .easeInEaseOut,
    completion: ((Bool) -> Void)? = nil
  ) throws {
    let didFinish = !isAnimating
    try timeline.append(Timeline.Step(at: time, to: value, duration: duration, curve: animationType))
    if timeline.steps.count >= 2 * Self.rememberedSteps { timeline.keepLast(Self.rememberedSteps) }
    let earlier = self.completion
    self.completion = completion
    earlier?(didFinish)
  }

  /// Moves the clock on, and calls the completions that fall due.
  ///
  /// A completion sees the clock at its animation's end, so what it starts does not depend on the size of the step.
  public func advance(by seconds: Double) throws {
    try seconds.checked(in: 0...Limits.times.upperBound - time, as: "the seconds to advance by")
    let goal = time + seconds
    var lastEnd = -Double.infinity
    // A completion that keeps starting instant changes waits for the next call.
    while let due = completion, timeline.end <= goal + Self.clockTolerance, timeline.end > lastEnd {
      lastEnd = timeline.end
      time = max(time, lastEnd)
      completion = nil
      due(true)
    }
    time = max(time, goal)
  }

  /// Returns the pixels that would differ from the frame that the host got last: all of them if it has had none,
  /// and an empty rectangle if there is nothing to draw.
  public func changedRect() throws -> PixelRect {
    try scene.composition(value: value, time: time).changedRect(since: delivered, using: compositor)
  }

  /// Renders the present frame.
  public func bitmap() throws -> Bitmap {
    try deliver(value: value, time: time) { try $0.bitmap(of: $1) }
  }

  /// Renders the present frame into the host's memory, as `Compositor.render` does.
  public func render(into buffer: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat) throws {
    try render(value: value, time: time, into: buffer, stride: stride, format: format)
  }

  package func render(
    value: Double, time: Double, into buffer: UnsafeMutableRawBufferPointer, stride: Int, format: PixelFormat
  ) throws {
    try deliver(value: value, time: time) { try $0.render($1, into: buffer, stride: stride, format: format) }
  }

  /// Draws the present frame into the host's `cairo_t`, as `Compositor.draw` does.
  public func draw(in context: OpaquePointer) throws {
    try draw(value: value, time: time, in: context)
  }

  package func draw(value: Double, time: Double, in context: OpaquePointer) throws {
    try deliver(value: value, time: time) { compositor, _ in
      try compositor.draw(scene, value: value, time: time, in: context)
    }
  }

  private func deliver<Result>(value: Double, time: Double, _ body: (Compositor, Composition) throws -> Result) throws
    -> Result
  {
    let composition = try scene.composition(value: value, time: time)
    let result = try body(compositor, composition)
    delivered = composition
    return result
  }

  /// Sixty steps of 1/60 s may add up to a little less than a second.
  private static let clockTolerance: Double = 1e-9
}
