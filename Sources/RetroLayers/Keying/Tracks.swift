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

  func check() throws { if let problem { throw problem } }

  func apply(to owner: inout Owner, value: Double, time: Double, colors: BarColors) {
    for track in all { track.apply(to: &owner, value: value, time: time, colors: colors) }
  }

  static func == (first: Tracks, second: Tracks) -> Bool {
    first.all.map { [$0.key, $0.json.line] } == second.all.map { [$0.key, $0.json.line] }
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

  /// Sets each keyed property to what it is at a moment, after which none is keyed.
  mutating func settle(value: Double, time: Double, colors: BarColors) {
    guard !tracks.all.isEmpty else { return }
    let tracks = tracks
    self.tracks = Tracks()
    tracks.apply(to: &self, value: value, time: time, colors: colors)
  }
}
