import RetroProgressBar

/// Turns the templates of a white shape into windows on a paint that slides behind it.
///
/// A quad cannot be masked. So the paint is stored once for each profile of the shape, which is one of its columns, and
/// each run of like columns becomes a window on the paint of that profile.
final class SlideCompiler {
  /// The mean levels over four rows by which a column may differ from the profile that stands for it.
  private static let tolerance: Float = 9

  private let slide: SliceModel.Slide
  private let shape: ShapeCompiler
  private var profiles: [Int] = [0]
  private var strips: [[Int]: [Int]] = [:]
  private var fits: [SIMD2<Int>: (least: Float, most: Float)] = [:]
  private var table: ColumnTable { shape.table }
  private var mode: Mode { shape.mode }
  /// A paint that moves by fractions of a pixel is stored with this many columns to a pixel, and with more once the
  /// bar has missed its bounds.
  private var oversampling: Int { mode.inputs.misses.isEmpty ? 4 : 8 }
  private var isOversampled: Bool { slide.beyond == .repeat && !(slide.start.isWhole && slide.end.isWhole) }

  init(_ slide: SliceModel.Slide, behind shape: ShapeCompiler) {
    self.slide = slide
    self.shape = shape
  }

  func components() throws -> [[Item]] {
    guard mode.scene.palette == nil else { throw Inexpressible("slides under a palette") }
    var paints: [[Int]: [Int]] = [:]
    var leaves: [[Int]: [[Item]]] = [:]
    let windows: [[Window]] = try shape.templates.map { try $0.parts.flatMap(self.windows) }
    let all: [[[Item]]] = try zip(shape.space.states, shape.choices).map { state, template in
      let keys: [Int] = Array(state.features.prefix(shape.space.keyCount))
      if let leaf = leaves[keys + [template]] { return leaf }
      let paint: [Int] = try paints[keys] ?? paint(with: state.inputs)
      paints[keys] = paint
      // A player reads up to half a pixel past a repeat that ends between pixels, so the next repeat must be there.
      let margin: Int = isOversampled ? min(oversampling / 2, paint.count) : 0
      let padded: [Int] = paint.suffix(margin) + paint + paint.prefix(margin)
      let leaf: [[Item]] = windows[template].map { window in
        shape.quads(
          of: strip(of: padded, through: window.profile), crop: margin..<margin + paint.count, from: window.start,
          to: window.end, opacity: window.opacity)
      }.joinedByComponent()
      leaves[keys + [template]] = leaf
      guard strips.count * paint.count * table.thickness <= Limits.rigPixels / 4 else {
        throw Inexpressible("has too many looks")
      }
      return leaf
    }
    // With whole ends, a player reads nothing past a paint that does not repeat.
    let ends: [Int] = [slide.start, slide.end].map { mode.store.index(of: slide.beyond == .repeat ? $0 : $0.rounded) }
    return shape.choosing(among: all).map {
      $0.isEmpty ? [] : [.slide(start: ends[0], end: ends[1], beyond: slide.beyond, of: $0)]
    }
  }

  private struct Window {
    let profile: Int
    let opacity: Double
    let start: Template.Edge
    let end: Template.Edge
  }

  private func windows(of part: Template.Part) throws -> [Window] {
    guard part.isRigid else {
      guard part.columns.count == 1 else { throw Inexpressible("slides behind a shape that stretches") }
      let profile: Int = profiles.first { table.distance($0, part.columns[0]) <= 1 } ?? part.columns[0]
      if !profiles.contains(profile) { profiles.append(profile) }
      return [Window(profile: profile, opacity: 1, start: part.start, end: part.end)]
    }
    var windows: [Window] = []
    var start: Int = 0
    while start < part.columns.count {
      let rest: ArraySlice<Int> = part.columns[start...]
      var best: (profile: Int, opacity: Double, count: Int) = longestFit(of: rest, among: profiles)
      // A new profile costs texture, so it must save quads.
      let fresh: (profile: Int, opacity: Double, count: Int) = longestFit(of: rest, among: Array(rest.prefix(12)))
      if 2 * best.count < fresh.count {
        best = fresh
        profiles.append(fresh.profile)
      }
      let edges: [Template.Edge] = [start, start + best.count].map {
        Template.Edge(anchor: part.start.anchor, offset: part.start.offset + $0)
      }
      if best.profile != 0 {
        windows.append(Window(profile: best.profile, opacity: best.opacity, start: edges[0], end: edges[1]))
      }
      start += best.count
    }
    return windows
  }

  /// The profile and the opacity that stand for the most columns from the start of a run.
  private func longestFit(of columns: ArraySlice<Int>, among candidates: [Int]) -> (
    profile: Int, opacity: Double, count: Int
  ) {
    var best: (profile: Int, opacity: Double, count: Int) = (0, 1, 0)
    for profile in candidates {
      var least: Float = 0
      var most: Float = 1
      for (index, column) in columns.enumerated() {
        let range: (least: Float, most: Float) = opacities(of: profile, standingFor: column)
        least = max(least, range.least)
        most = min(most, range.most)
        guard least <= most else { break }
        let opacity: Double = column == profile && most == 1 ? 1 : (Double(least + most) * 50).rounded() / 100
        if index >= best.count { best = (profile, opacity, index + 1) }
      }
    }
    return best
  }

  /// The opacities at which a profile is near enough to a column. If there are none, `least` is above `most`.
  private func opacities(of profile: Int, standingFor column: Int) -> (least: Float, most: Float) {
    if let known = fits[SIMD2(profile, column)] { return known }
    var range: (least: Float, most: Float) = (0, 1)
    let (mine, theirs) = (table[profile], table[column])
    for start in stride(from: 0, to: mine.count, by: 4) where range.least <= range.most {
      var own: SIMD4<Float> = .zero
      var wanted: SIMD4<Float> = .zero
      for row in start..<min(start + 4, mine.count) {
        own += SIMD4(channelsOf: mine[row]) / 4
        wanted += SIMD4(channelsOf: theirs[row]) / 4
      }
      range.least = max(range.least, ((wanted - Self.tolerance) / (own + 1e-3)).max())
      range.most = min(range.most, ((wanted + Self.tolerance) / (own + 1e-3)).min())
    }
    fits[SIMD2(profile, column)] = range
    return range
  }

  private func strip(of paint: [Int], through profile: Int) -> [Int] {
    if let strip = strips[paint + [profile]] { return strip }
    let strip: [Int] = paint.map { column in
      table.number(
        of: zip(table[column], table[profile]).map {
          UInt32(channels: SIMD4(channelsOf: $0) * SIMD4(channelsOf: $1) / 255)
        })
    }
    strips[paint + [profile]] = strip
    return strip
  }

  /// The paint's columns, with the keyed colours that these inputs give.
  private func paint(with inputs: RigInputs) throws -> [Int] {
    let moment: Moment = mode.inputs.moment(of: inputs)
    func columns(count: Int, from start: Double, length: Double) throws -> [Int] {
      let area: PixelRect = table.rect(along: 0..<count, across: shape.rows)
      return table.numbers(
        of: try shape.painter.pictures(in: area, length: inputs.length) {
          try $0.paint(of: slide, at: moment, from: start, length: length)
        })
    }
    let span: Double = [slide.end - slide.start].values(with: mode.inputs.inputs(allAt: 1))[0]
    guard slide.beyond == .repeat else {
      let count: Int = Int(span.rounded().clamped(to: 32...2000))
      let whole: [Int] = try columns(count: count, from: 0, length: Double(count))
      let short: [Int] = try columns(count: 32, from: 0, length: 32)
      return mode.isSmooth && stretches(short, to: whole) ? short : whole
    }
    guard (1...1000).contains(span) else { throw Inexpressible("repeats at a pitch that a quad cannot") }
    let factor: Int = isOversampled ? oversampling : 1
    let shifted: [[Int]] = try (0..<factor).map {
      try columns(count: Int(span.rounded(.up)), from: 0.5 - (Double($0) + 0.5) / Double(factor), length: span)
    }
    let count: Int = Int((span * Double(factor)).rounded())
    return (0..<count).map { index in
      let place: Int = Int((Double(index) + 0.5) * span / Double(count) * Double(factor))
      return shifted[place % factor][place / factor]
    }
  }

  /// Whether a few columns, stretched with linear filtering, come near enough to many.
  private func stretches(_ short: [Int], to whole: [Int]) -> Bool {
    whole.indices.allSatisfy { index in
      let place: Float = ((Float(index) + 0.5) * Float(short.count) / Float(whole.count) - 0.5).clamped(
        to: 0...Float(short.count - 1))
      let (first, second, wanted) = (
        table[short[Int(place)]], table[short[Int(place.rounded(.up))]], table[whole[index]]
      )
      return wanted.indices.allSatisfy { row in
        let start: SIMD4<Float> = SIMD4(channelsOf: first[row])
        let mixed: SIMD4<Float> = start + (SIMD4(channelsOf: second[row]) - start) * (place - place.rounded(.down))
        return UInt32(channels: mixed).distance(to: wanted[row], overGrey: false) <= 8
      }
    }
  }
}
