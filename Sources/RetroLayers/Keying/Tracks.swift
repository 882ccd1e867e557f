/// The keyed properties of one owner.
struct Tracks<Owner>: Sendable, Hashable {
  private(set) var all: [Track<Owner>] = []
  /// The first that Swift code got wrong. Builders cannot throw, so it is reported later.
  private var problem: RetroBarError?

  var isEmpty: Bool { all.isEmpty && problem == nil }
  var timings: [Timing] { all.map(\.timing) }

  subscript(key: String) -> Track<Owner>? {
    get { all.first { $0.key == key } }
    set { if newValue != nil || !all.isEmpty { all = all.filter { $0.key != key } + (newValue.map { [$0] } ?? []) } }
  }

  mutating func add(_ make: () throws -> Track<Owner>) {
    do {
      let track = try make()
      self[track.key] = track
    } catch {
      problem = problem ?? RetroBarError("\(error)")
    }
  }

  /// What one property is in `context`: `plain`, unless it is keyed.
  @inline(__always)
  func value<Value>(of key: String, in context: LayerContext, else plain: @autoclosure () -> Value) -> Value {
    guard !all.isEmpty, let keyed: Value = keyedValue(of: key, in: context) else { return plain() }
    return keyed
  }

  private func keyedValue<Value>(of key: String, in context: LayerContext) -> Value? {
    all.withUnsafeBufferPointer { all in
      guard let index = all.indices.first(where: { all[$0].key == key }), let blend = all[index].blend as? Blend<Value>
      else { return nil }
      let (stop, share) = all[index].timing.place(in: context)
      return blend.value(at: stop, share: share, among: context.colors)
    }
  }

  func check() throws { if let problem { throw problem } }

  /// The owner as it is at each stop of each track, or a share of the way on from it.
  func samples(of owner: Owner, beyondBy share: Double = 0) -> [Sample] {
    let colors: BarColors = BarColors()
    return all.flatMap { track in
      track.timing.positions.enumerated().map { stop, position in
        let isByValue: Bool = track.timing.axis == .byValue
        var settled: Owner = owner
        for other in all {
          let sharesInput: Bool = other.timing.axis == track.timing.axis && other.timing.source == track.timing.source
          other.apply(to: &settled, at: sharesInput ? position : 0, colors: colors)
        }
        // A stop that a later one hides, or that a loop starts again at, still shows on the way to it.
        if stop < track.timing.rests.count || isByValue || track.timing.rests.last != true {
          track.set(&settled, stop, stop < track.timing.rests.count ? share : 0, colors)
        }
        return Sample(owner: settled, value: isByValue ? position : nil, title: "at stop \(stop) of \(track.key)")
      }
    }
  }

  struct Sample {
    let owner: Owner
    /// The value at which the stop lies, unless it lies at a time.
    let value: Double?
    let title: String
  }

  func hash(into hasher: inout Hasher) { hasher.combine(all.count) }
}

/// What holds the tracks of its own properties.
protocol Keyable {
  var tracks: Tracks<Self> { get set }
}

extension Keyable {
  func keyed<Value>(_ path: WritableKeyPath<Self, Value>, _ stops: Stops<Value>, among properties: [Property<Self>])
    -> Self
  {
    var copy = self
    copy.tracks.add { try properties.track(for: path, stops) }
    return copy
  }

  /// A copy in which each keyed property is what it is in `context`.
  func settled(in context: LayerContext) -> Self {
    var copy: Self = self
    copy.tracks = Tracks()
    for track in tracks.all { track.apply(to: &copy, in: context) }
    return copy
  }
}
