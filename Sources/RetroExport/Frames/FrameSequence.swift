import RetroProgressBar

/// The frames of an export, each with its moment. Frames that follow a rule are computed on demand, not stored.
public struct FrameSequence: RandomAccessCollection, Sendable {
  /// One frame of a sequence.
  public struct Frame: Hashable, Sendable {
    /// The value that it shows.
    public let value: Double
    /// The time that it shows, in seconds.
    public let time: Double
    var named: [String: Double] = [:]

    /// The frame's value, time and named values.
    public var moment: Moment { Moment(value: value, time: time, named: named) }
  }

  enum Kind {
    case values, loop
    case loopPerValue(phases: Int)
    case timeline
  }

  /// The frames' numbers. They start at 0 unless the sequence was ``limited(to:)`` a range.
  public private(set) var indices: Range<Int>
  /// The speed at which animations and atlases play the frames.
  public private(set) var framesPerSecond: Double
  let kind: Kind
  /// The number of frames before any range was chosen.
  let wholeCount: Int
  private let frame: @Sendable (Int) -> Frame
  /// Rebuilds the sequence for the scene that is exported, whose named values may differ.
  private var replay: (@Sendable (Scene) throws -> FrameSequence)?

  public var startIndex: Int { indices.lowerBound }
  public var endIndex: Int { indices.upperBound }

  public subscript(number: Int) -> Frame { frame(number) }

  private init(_ kind: Kind, count: Double, framesPerSecond: Double, frame: @escaping @Sendable (Int) -> Frame) throws {
    guard count <= Double(Limits.frames) else {
      throw RetroBarError("\(count.plain) frames are past the limit of \(Limits.frames) in a job; ask for fewer")
    }
    guard count >= 1 else { throw RetroBarError("that makes no frames; ask for at least one") }
    self.kind = kind
    self.framesPerSecond = framesPerSecond
    self.frame = frame
    wholeCount = Int(count)
    indices = 0..<wholeCount
  }

  /// One frame for each of these moments.
  public static func moments(_ moments: [Moment], framesPerSecond: Double = 30) throws -> FrameSequence {
    try FrameSequence(.timeline, count: Double(moments.count), framesPerSecond: checkedRate(framesPerSecond)) {
      Frame(value: moments[$0].value, time: moments[$0].time, named: moments[$0].named)
    }
  }

  /// Frame i shows the value i / (`count` − 1).
  public static func values(_ count: Int, time: Double = 0) throws -> FrameSequence {
    try checkValueCount(count)
    return try FrameSequence(.values, count: Double(count), framesPerSecond: 30) {
      Frame(value: Double($0) / Double(count - 1), time: time)
    }
  }

  /// One period of the scene's motion, with no frame repeated at the seam. If nothing moves, all are at time 0.
  public static func phases(_ count: Int, of scene: Scene, value: Double) throws -> FrameSequence {
    let period: Double = try scene.loopPeriod() ?? 0
    return try FrameSequence(.loop, count: Double(count), framesPerSecond: rate(of: count, in: period)) {
      Frame(value: value, time: period * Double($0) / Double(count))
    }
  }

  /// A loop of `phases` frames for each of `count` values. The phase changes fastest.
  public static func values(_ count: Int, phases: Int, of scene: Scene) throws -> FrameSequence {
    try checkValueCount(count)
    let period: Double = try scene.loopPeriod() ?? 0
    return try FrameSequence(
      .loopPerValue(phases: phases), count: Double(count) * Double(phases),
      framesPerSecond: rate(of: phases, in: period)
    ) { Frame(value: Double($0 / phases) / Double(count - 1), time: period * Double($0 % phases) / Double(phases)) }
  }

  /// Plays a timeline, with frame i at time i / `framesPerSecond`. Without a `duration`, the last frame shows the end
  /// of the last step.
  ///
  /// An exporter also animates its scene's named values, and continues until the scene's followers are at rest.
  public static func playing(_ timeline: Timeline, framesPerSecond: Double = 30, duration: Double? = nil) throws
    -> FrameSequence
  {
    var frames = try playing(Playback(mainValueOf: timeline), framesPerSecond: framesPerSecond, duration: duration)
    frames.replay = { try playing(timeline, in: $0, framesPerSecond: framesPerSecond, duration: duration) }
    return frames
  }

  /// Plays a timeline with the named values of `scene`. The count includes the frames in which its
  /// followers come to rest.
  public static func playing(
    _ timeline: Timeline, in scene: Scene, framesPerSecond: Double = 30, duration: Double? = nil
  ) throws -> FrameSequence {
    let played = try playing(Playback(timeline, in: scene), framesPerSecond: framesPerSecond, duration: duration)
    var frames = played
    frames.replay = { try played.keeping(names: Set($0.values.keys.map(\.normalized))) }
    return frames
  }

  /// Drops the named values that are not in `names`, so that frames made for one scene can be shown in another.
  private func keeping(names: Set<String>) throws -> FrameSequence {
    try FrameSequence(kind, count: Double(count), framesPerSecond: framesPerSecond) { number in
      var shown = self[number]
      for name in shown.named.keys where !names.contains(name) { shown.named[name] = nil }
      return shown
    }
  }

  private static func playing(_ playback: Playback, framesPerSecond: Double, duration: Double?) throws -> FrameSequence
  {
    let rate = try checkedRate(framesPerSecond)
    let end = playback.end
    var count = (end * rate - 1e-6).rounded(.up) + 1
    if let duration { count = (rate * (try duration.checked(in: Limits.durations, as: "the duration"))).rounded() }
    // The last frame's time can fall short of the end by rounding error.
    let finished = duration == nil ? count - 1 : .infinity
    return try FrameSequence(.timeline, count: count, framesPerSecond: rate) { number in
      let time = Double(number) / rate
      let shown = playback.moment(at: Double(number) == finished ? Swift.max(time, end) : time)
      return Frame(value: shown.value, time: time, named: shown.named)
    }
  }

  /// The frames that an export of `scene` shows.
  func shown(in scene: Scene) throws -> FrameSequence {
    guard var whole = try replay?(scene) else { return self }
    whole.framesPerSecond = framesPerSecond
    if count < wholeCount { whole.indices = indices }
    return whole
  }

  /// A demonstration loop: the bar fills in three steps, pauses while it shimmers, and drains.
  public static func demonstration(of scene: Scene, framesPerSecond: Double = 50) throws -> FrameSequence {
    if scene.isIndeterminate, let period = try scene.loopPeriod() {
      let count = (period * (try checkedRate(framesPerSecond))).rounded().clamped(to: 1...1e15)
      return try phases(Int(count), of: scene, value: 0)
    }
    let steps = [
      Timeline.Step(at: 0.1, to: 0.4, duration: 0.8), Timeline.Step(at: 1.6, to: 0.7), Timeline.Step(at: 3.2, to: 1),
      Timeline.Step(at: 6.2, to: 0, duration: 0.6),
    ]
    return try playing(Timeline(steps: steps), in: scene, framesPerSecond: framesPerSecond, duration: 7)
  }

  /// Returns only the frames in `range`, keeping their original numbers, for splitting a job.
  public func limited(to range: ClosedRange<Int>) throws -> FrameSequence {
    guard indices.contains(range.lowerBound), indices.contains(range.upperBound) else {
      throw RetroBarError(
        "the range \(range.lowerBound)..\(range.upperBound) is outside the job's frames, \(startIndex)..\(endIndex - 1)"
      )
    }
    var part = self
    part.indices = Range(range)
    return part
  }

  /// Returns the same frames, to be played at another speed.
  public func played(atFramesPerSecond rate: Double) throws -> FrameSequence {
    var faster = self
    faster.framesPerSecond = try Self.checkedRate(rate)
    return faster
  }

  /// Returns an evenly spaced subset of the frames with the same duration at a lower `rate`. The first and the last
  /// frames are kept.
  func thinned(toFramesPerSecond rate: Double) throws -> FrameSequence {
    let kept = Swift.max(1, Int((Double(count) * rate / framesPerSecond + 1e-9).rounded(.down)))
    return try FrameSequence(
      kind, count: Double(kept), framesPerSecond: Swift.min(rate, Double(kept) * framesPerSecond / Double(count))
    ) {
      self[$0 == kept - 1 ? endIndex - 1 : startIndex + $0 * count / kept]
    }
  }

  /// The number of frames in one period, if the sequence loops.
  var framesInLoop: Int? {
    switch kind {
    case .loop: wholeCount
    case .loopPerValue(let phases): phases
    case .values, .timeline: nil
    }
  }

  /// The total duration of the first `count` frames, in whole ticks. Rounding the total, not each delay, avoids drift.
  func ticks(after count: Int, perSecond: Double) -> Int {
    Int((Double(count) * perSecond / framesPerSecond).rounded())
  }

  /// The rate as the simplest fraction that gives it, such as 30000/1001, by continued fractions.
  var exactRate: (frames: Int, seconds: Int) {
    var earlier = (frames: 0, seconds: 1)
    var best = (frames: 1, seconds: 0)
    var rest = framesPerSecond
    while best.seconds == 0 || abs(Double(best.frames) / Double(best.seconds) / framesPerSecond - 1) > 1e-12 {
      let whole = Int(Swift.min(rest + 1e-9, 1e9))
      let next = (frames: whole * best.frames + earlier.frames, seconds: whole * best.seconds + earlier.seconds)
      guard Swift.max(next.frames, next.seconds) <= 1_000_000 else { break }
      earlier = best
      best = next
      rest = 1 / abs(rest - Double(whole))
    }
    return best
  }

  private static func rate(of count: Int, in period: Double) -> Double {
    period > 0 ? (Double(count) / period).clamped(to: 0.001...Limits.framesPerSecond) : 30
  }

  private static func checkedRate(_ rate: Double) throws -> Double {
    try rate.checked(in: 0.001...Limits.framesPerSecond, as: "the frame rate (fps) is outside its limit: it")
  }

  private static func checkValueCount(_ count: Int) throws {
    guard count >= 2 else { throw RetroBarError("values run from 0 to 1, so ask for at least 2, not \(count)") }
  }
}
