import RetroProgressBar

/// Turns one plane into items.
final class PlaneBaker {
  private(set) var notices: [String] = []
  /// What a named label's own texts are made of.
  private(set) var characters: Set<Unicode.Scalar> = []
  private let planeRenderer: PlaneRenderer
  private let cutter: Cutter = Cutter()
  private let glyphBaker: GlyphBaker
  private var plan: Plan { planeRenderer.plan }
  private var period: Double? { planeRenderer.plane.reads.period }
  private var title: String { plan.title(of: planeRenderer.plane) }

  init(planeRenderer: PlaneRenderer) throws {
    self.planeRenderer = planeRenderer
    glyphBaker = try GlyphBaker(for: planeRenderer.plan.scene, renderer: planeRenderer.plan.options.renderer)
  }

  func items() throws -> [SampledItem] {
    let values = plan.values(in: planeRenderer.plane.reads)
    try checkEffort(hasValues: !values.isEmpty)
    if period == nil, planeRenderer.plane.reads.inputs.contains(.time) {
      note("\(title) reads the time but has no period, so the rig shows it at time 0; give its kind a period")
    }
    let holds = try Hold.all(for: planeRenderer)
    let free = values.filter { input in !holds.contains { $0.input == input } }
    var start = plan.scene.scatteredMoment(1)
    start.time = 0
    if isNested(free) { try announceNesting(of: free, times: holds.reduce(1) { $0 * $1.steps.count }, at: start) }
    return try items(by: free, holding: holds[...], at: start)
  }

  private func items(by free: [Input], holding holds: ArraySlice<Hold> = [], at moment: Moment) throws -> [SampledItem]
  {
    if let hold = holds.first {
      return try choice(by: hold.input, among: hold.steps, at: moment) {
        try items(by: free, holding: holds.dropFirst(), at: $0)
      }
    }
    guard let input = free.first else {
      guard let period else { return try items(showing: planeRenderer.picture(at: moment), at: moment) }
      return try choice(by: .time(period: period), among: plan.phases(of: period), at: moment) {
        try items(showing: planeRenderer.picture(at: $0), at: $0)
      }
    }
    if isNested(free) {
      return try choice(by: input, among: readings(of: input, among: free, at: moment), at: moment) {
        try items(by: Array(free.dropFirst()), at: $0)
      }
    }
    if let period { return try flipBooks(by: input, period: period, at: moment) }
    return try [SampledItem](
      by: input,
      steps: steps(of: input, at: [moment]) { try self.items(showing: $1[0], at: moment.setting(input, to: $0)) })
  }

  private func items(showing picture: Picture, at moment: Moment) throws -> [SampledItem] {
    let quads = cutter.quads(of: picture).map(SampledItem.quad)
    try planeRenderer.checkSize(pixels: cutter.storedPixels)
    guard let name = planeRenderer.plane.labelName else { return quads }
    let drawings = try planeRenderer.planeDrawing(at: moment).compositions.map(\.drawing)
    let drawing = drawings[0]
    characters.formUnion(drawing.textRuns.flatMap(\.visibleString.unicodeScalars))
    if !drawing.hasOnlyUprightText { note(RiggedBar.noticeOfFixedText(in: title)) }
    return try glyphBaker.setting(of: drawings).map {
      [.label(Label(name: name, setting: $0.setting, frame: $0.frame), baked: quads)]
    } ?? quads
  }

  private func flipBooks(by input: Input, period: Double, at moment: Moment) throws -> [SampledItem] {
    let baker = FlipBookBaker(
      planeRenderer: planeRenderer, cutter: cutter, input: input, period: period, moment: moment)
    let items = try baker.items()
    try planeRenderer.checkSize(pixels: cutter.storedPixels)
    if baker.isApproximate { noteApproximation() }
    if baker.bookCount > 16 {
      note(
        "\(title) moves differently at each value, so the rig holds its phases many times over; "
          + "that is right but large, and a lower \(Setting.framesPerSecond) makes it smaller")
    }
    return items
  }

  private func choice(
    by input: Input, among readings: [Step<Double>], at moment: Moment, make: (Moment) throws -> [SampledItem]
  )
    throws -> [SampledItem]
  {
    try [SampledItem](
      by: input, steps: readings.map { Step(at: $0.at, content: try make(moment.setting(input, to: $0.content))) })
  }

  private func steps<Content>(
    of input: Input, at moments: [Moment], make: @escaping (Double, [Picture]) throws -> Content
  )
    throws -> [Step<Content>]
  {
    let finder = StepFinder(planeRenderer: planeRenderer, input: input, moments: moments, make: make)
    defer { if finder.isApproximate { noteApproximation() } }
    return try finder.steps()
  }

  /// A flip-book cannot hold a label, whose glyphs are the same in every phase.
  private func isNested(_ free: [Input]) -> Bool {
    free.count > (period != nil && planeRenderer.plane.labelName != nil ? 0 : 1)
  }

  /// The readings of one input that need a picture, with the others at a few.
  private func readings(of input: Input, among free: [Input], at moment: Moment) throws -> [Step<Double>] {
    let moments = [0, 0.37, 0.71, 1].map { fraction in
      free.reduce(moment.setting(.time(period: 1), to: fraction * (period ?? 0))) { $0.setting($1, to: fraction) }
    }
    return try steps(of: input, at: moments) { value, _ in value }.merged()
  }

  private func announceNesting(of free: [Input], times: Int, at moment: Moment) throws {
    let count = try free.reduce(Double(times * (period.map(plan.phaseCount) ?? 1))) {
      try $0 > Double(Limits.rigPictures) ? $0 : $0 * Double(readings(of: $1, among: free, at: moment).count)
    }
    let names = free.map { input in
      if case .named(let name) = input { name.quoted } else { "the value" }
    }
    let cause =
      "\(title) depends on \((names + (period == nil ? [] : ["the time"])).joined(separator: " and ")) at once"
    let advice = "give each a layer of its own, or snap it to pixels"
    guard count <= Double(Limits.rigPictures), count * Double(plan.bounds.area) <= Limits.rigEffort else {
      throw RetroBarError(
        "\(cause), which takes \(count.plain) pictures or more, past a rig's limit of \(Limits.rigPictures); \(advice)")
    }
    note("\(cause), so the rig holds up to \(count.plain) pictures of it; that is right but large, so \(advice)")
  }

  private func checkEffort(hasValues: Bool) throws {
    let phaseCount = period.map(plan.phaseCount) ?? 1
    guard phaseCount <= Limits.rigSteps else {
      throw RetroBarError(
        "\(title) repeats after \((period ?? 0).brief) s, or \(phaseCount) phases, past a rig's limit of \(Limits.rigSteps); "
          + "shorten its period, or lower \(Setting.framesPerSecond)")
    }
    // All the phases of a flip-book are in memory at once.
    if hasValues { try planeRenderer.checkSize(pixels: phaseCount * plan.bounds.area / 4) }
    guard Double(max(phaseCount, hasValues ? plan.grid.count : 1) * plan.bounds.area) > Limits.rigEffort else { return }
    throw RetroBarError(
      "the pictures of \(title) are past a rig's limit of \(Limits.rigEffort.plain) pixels to draw; lower the size or the scale"
    )
  }

  private func noteApproximation() {
    note(
      "\(title) changes more than \(Limits.rigSteps) times, so the rig shows it at \(plan.grid.count) values only; "
        + "name a label, and give it its text in the game")
  }

  private func note(_ line: String) {
    if !notices.contains(line) { notices.append(line) }
  }
}
