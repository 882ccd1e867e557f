import RetroProgressBar

/// Bakes a plane of one value and the time: its phases at its fullest, placed by a choice.
///
/// A value at which no fitting comes near enough gets a book of its own, which the values below it may use.
final class FlipBookBaker {
  private struct Book {
    let value: Double
    /// The key phases.
    let pictures: [Picture]
  }

  private struct BookLayout {
    /// Nil where nothing shows.
    var book: Int?
    var quads: [Quad] = []
  }

  /// The share of a rig's bounds that a fitting may take.
  private static let tolerance: Double = 0.7
  /// Each value is looked at in no more phases than this.
  private static let mostKeyPhases: Int = 8

  private(set) var bookCount: Int = 0
  private(set) var isApproximate: Bool = false
  private let planeRenderer: PlaneRenderer
  private let cutter: Cutter
  private let input: Input
  private let period: Double
  private let phases: [Step<Moment>]
  private var books: [Book] = []
  private var favourite: (book: Int, fitting: Fitting, uses: Int)?

  init(planeRenderer: PlaneRenderer, cutter: Cutter, input: Input, period: Double, moment: Moment) {
    self.planeRenderer = planeRenderer
    self.cutter = cutter
    self.input = input
    self.period = period
    phases = planeRenderer.plan.phases(of: period).map {
      Step(at: $0.at, content: moment.setting(.time(period: period), to: $0.content))
    }
  }

  func items() throws -> [SampledItem] {
    let fullest = try fullestValue()
    let fullestFrames = try frames(at: fullest)
    let keys = Self.keyPhases(of: fullestFrames)
    books = [Book(value: fullest, pictures: keys.map { fullestFrames[$0] })]
    let distinctCount = Set(fullestFrames.map(Piece.init)).count
    var pixels = 0
    let finder = StepFinder(planeRenderer: planeRenderer, input: input, moments: keys.map { phases[$0].content }) {
      value, pictures in
      if let layout = self.layout(for: pictures) { return layout }
      pixels += pictures.extent.area * distinctCount
      try self.planeRenderer.checkSize(pixels: pixels)
      self.books.append(Book(value: value, pictures: pictures))
      self.favourite = nil
      return BookLayout(
        book: self.books.count - 1, quads: [Quad(source: pictures[0].bounds, target: pictures[0].bounds)])
    }
    let groups = try finder.steps().grouped(by: \.book)
    isApproximate = finder.isApproximate
    bookCount = books.count
    return try [SampledItem](
      by: input,
      steps: groups.map { group in
        guard let book = group.content.key else { return Step(at: group.at, content: []) }
        let frames = try book == 0 ? fullestFrames : frames(at: books[book].value)
        return Step(at: group.at, content: [flipBook(of: frames, placedBy: group.content.steps)])
      })
  }

  private func flipBook(of frames: [Picture], placedBy steps: [Step<BookLayout>]) -> SampledItem {
    let folding = Folding(of: frames)
    let pieces = zip(phases, frames).map {
      Step(at: $0.at, content: $1.mass == 0 ? nil : cutter.store(folding.folded($1)))
    }
    let choice = steps.map { Step(at: $0.at, content: $0.content.quads.flatMap(folding.quads).map(SampledItem.quad)) }
    return .flipBook(period: period, frames: pieces.merged(), of: [SampledItem](by: input, steps: choice))
  }

  private func frames(at value: Double) throws -> [Picture] {
    try phases.map { try planeRenderer.picture(at: $0.content.setting(input, to: value)) }
  }

  private func fullestValue() throws -> Double {
    let some = stride(from: 0, to: phases.count, by: (phases.count + 23) / 24).map { phases[$0].content }
    let masses = try [1, 0.75, 0.5, 0.25, 0.1, 0.03, 0.01, 0].map { value in
      (value: value, mass: try some.reduce(0) { try $0 + planeRenderer.picture(at: $1.setting(input, to: value)).mass })
    }
    return masses.max { $0.mass < $1.mass }?.value ?? 1
  }

  /// A few phases that, between them, show every pixel at a good share of its strongest.
  private static func keyPhases(of frames: [Picture]) -> [Int] {
    let lit = frames.indices.filter { frames[$0].mass > 0 }
    var peaks = [UInt32](repeating: 0, count: frames[0].pixels.count)
    for phase in lit {
      for index in peaks.indices { peaks[index] = max(peaks[index], frames[phase].pixels[index] >> 24) }
    }
    func shows(_ index: Int, in phase: Int) -> Bool { 3 * (frames[phase].pixels[index] >> 24) >= peaks[index] }
    let spread = lit.isEmpty ? Array(frames.indices) : lit
    var keys = Set([1, 3, 5].map { spread[spread.count * $0 / 6] })
    var unseen = peaks.indices.filter { index in peaks[index] > 8 && !keys.contains { shows(index, in: $0) } }
    while !unseen.isEmpty, keys.count < mostKeyPhases {
      let counts = lit.map { phase in unseen.count { shows($0, in: phase) } }
      let best = lit[counts.indices.max { counts[$0] < counts[$1] } ?? 0]
      keys.insert(best)
      unseen.removeAll { shows($0, in: best) }
    }
    return keys.sorted()
  }

  private func layout(for goals: [Picture]) -> BookLayout? {
    guard !goals.extent.isEmpty else { return BookLayout() }
    // What served for the last value mostly serves again, so the others are tried only now and then.
    if let (book, fitting, uses) = favourite, uses < 16, let trial = trial(of: fitting, from: book, to: goals) {
      favourite?.uses += 1
      return BookLayout(book: book, quads: trial.quads)
    }
    for book in Set([books.count - 1, 0]).sorted(by: >) {
      for tier in Fitting.tiers {
        let trials = tier.compactMap { trial(of: $0, from: book, to: goals) }
        guard let best = trials.min(by: { $0.severity < $1.severity }) else { continue }
        favourite = (book, best.fitting, 0)
        return BookLayout(book: book, quads: best.quads)
      }
    }
    return nil
  }

  /// Returns nil if the fitting does not come near enough.
  private func trial(of fitting: Fitting, from book: Int, to goals: [Picture])
    -> (fitting: Fitting, quads: [Quad], severity: Double)?
  {
    guard let quads = fitting.quads(from: books[book].pictures, to: goals) else { return nil }
    var severity = 0.0
    var missed = 0.0
    for (original, goal) in zip(books[book].pictures, goals) {
      var picture = Picture(width: goal.width, height: goal.height)
      for quad in quads {
        let part: RigQuad<Piece> = RigQuad(
          page: nil, source: RigRect(quad.source), target: RigRect(quad.target), opacity: quad.opacity)
        picture.paint(part, from: original, isSmooth: planeRenderer.plan.isSmooth)
      }
      let difference = Difference(picture, goal, overGrey: false, zoom: planeRenderer.plan.zoom)
      severity = max(severity, difference.mean, difference.square / 32 * Self.tolerance)
      missed += difference.mean * Double(goal.pixels.count)
      guard severity <= Self.tolerance * planeRenderer.plan.coarseness else { return nil }
    }
    // A small lamp is lost in the mean of the whole picture, but must look right too.
    guard 3 * missed <= Double(goals.reduce(0) { $0 + $1.mass + 4 * 255 }) else { return nil }
    return (fitting, quads, severity)
  }
}
