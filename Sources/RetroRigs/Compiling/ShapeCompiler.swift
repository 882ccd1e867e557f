import RetroProgressBar

/// Compiles one model into quads whose edges follow its anchors.
///
/// It renders the plane once in each state, and cuts a template from that picture unless an earlier template draws it.
final class ShapeCompiler {
  let mode: Mode
  let model: SliceModel
  let painter: PlanePainter
  private let backdrop: PlanePainter?
  let table: ColumnTable
  /// The rows that are rendered. They reach past the picture if a player moves the plane across the bar.
  let rows: Range<Int>
  private(set) var space: StateSpace
  private(set) var templates: [Template] = []
  /// For each state, the index of its template.
  private(set) var choices: [Int] = []

  /// The parts of one plane share a `table`, so that those which look alike share their pieces.
  init(_ model: SliceModel, of plane: Plane, in mode: Mode, subpixels: Int, sweepsLengths: Bool, table: ColumnTable?)
    throws
  {
    let margin: Int = Int(min(max(-model.offset.across.range.lowerBound, model.offset.across.range.upperBound, 0), 256))
    self.mode = mode
    self.model = model
    painter = PlanePainter(
      plane.slices, of: plane.tones.scenes(from: model.applyingEdits(to: mode.scene)), renderer: mode.options.renderer)
    backdrop = model.backdrop(in: mode.scene).map {
      PlanePainter(plane.slices, of: plane.tones.scenes(from: $0), renderer: mode.options.renderer)
    }
    rows = -margin..<mode.thickness + margin
    self.table = table ?? ColumnTable(thickness: rows.count, toneCount: plane.tones.count, axis: mode.axis)
    let roomy: Int = max(mode.inputs.designLength, 12 * mode.thickness).clamped(to: mode.inputs.lengths)
    space = try StateSpace(marks: model.marks, keys: model.keys, in: mode.inputs, preferredLength: roomy)
    let reach: Int = try measureReach()
    space = try StateSpace(
      marks: model.marks, keys: model.keys, in: mode.inputs, subpixels: subpixels, reach: reach,
      sweepsLengths: sweepsLengths)
    try learn(reach: reach)
  }

  /// The items of each component of the tones.
  func components() throws -> [[Item]] {
    if let slide = model.slide { return try SlideCompiler(slide, behind: self).components() }
    let quads: [[[Item]]] = templates.map { template in
      template.parts.map { part in
        let (run, crop) = table.storing(part.columns, isRigid: part.isRigid)
        return self.quads(of: run, crop: crop, from: part.start, to: part.end)
      }.joinedByComponent()
    }
    return choosing(among: choices.map { quads[$0] })
  }

  /// `leaves` has, for each state, the items of each component. An empty leaf has no components.
  func choosing(among leaves: [[[Item]]]) -> [[Item]] {
    (0..<table.toneCount).map { component in
      space.choosing(among: leaves.map { $0.isEmpty ? [] : $0[component] }, in: mode.store)
    }
  }

  /// Returns, for each component, a quad that stretches a part of a run of columns between two edges.
  func quads(of run: [Int], crop: Range<Int>, from start: Template.Edge, to end: Template.Edge, opacity: Double = 1)
    -> [[Item]]
  {
    let anchors: [Formula] = [space.anchors[start.anchor], space.anchors[end.anchor]]
    return table.pieces(of: run).map { component in
      guard let (piece, covered) = component else { return [] }
      var target: RigRect = RigRect(
        table.rect(along: 0..<0, across: covered.lowerBound + rows.lowerBound..<covered.upperBound + rows.lowerBound))
      target[mode.axis.index] = Double(start.offset)
      target[mode.axis.index + 2] = Double(end.offset - start.offset)
      var source: RigRect = RigRect(table.rect(along: crop, across: 0..<covered.count))
      // Where a pixel's centre falls between two columns, Cairo takes the first.
      if !mode.isSmooth, model.slide == nil, crop.count > 1, start.anchor != end.anchor {
        source[mode.axis.index] -= 1 / 512
      }
      let edges: SIMD2<Int>? = anchors == [0, 0] ? nil : SIMD2(anchors.map(mode.store.index))
      return [.quad(RigQuad(page: piece, source: source, target: target, opacity: opacity, edges: edges))]
    }
  }

  /// How near two marks must come to affect each other: twice as far as any detail lies from its mark.
  private func measureReach() throws -> Int {
    let limit: Int = 2 * mode.thickness + 8
    var extent: Int = 0
    for state in space.states.thinned(to: 48) {
      let subject: Template.Subject = try subject(in: state)
      for (before, after) in zip(subject.marks, subject.marks.dropFirst()) where before.anchor != after.anchor {
        let gap: Range<Int> = before.position..<after.position
        guard gap.count >= 8 else { continue }
        let run: Range<Int> = subject.run(in: gap, table: table)
        let farthest: Int = max(run.lowerBound - gap.lowerBound, gap.upperBound - run.upperBound)
        // Detail that lies farther out is stretched instead.
        if 2 * farthest <= limit { extent = max(extent, farthest) }
      }
    }
    return 2 * extent + 2
  }

  private func learn(reach: Int) throws {
    // The roomiest states come first, because their templates serve for many others.
    let order: [Int] = space.states.indices.map { ($0, space.states[$0].order(keyCount: space.keyCount)) }.sorted {
      $0.1.lexicographicallyPrecedes($1.1)
    }.map(\.0)
    var recent: [Int] = []
    var pixels: Int = 0
    choices = order
    for index in order {
      let subject: Template.Subject = try subject(in: space.states[index])
      if let place = recent.firstIndex(where: { templates[$0].draws(subject, table: table) }) {
        choices[index] = recent.remove(at: place)
      } else {
        choices[index] = templates.count
        templates.append(
          Template(cutting: subject, reach: reach, table: table, isSmooth: mode.isSmooth))
        pixels += templates[choices[index]].parts.reduce(0) { $0 + $1.columns.count * rows.count }
        guard pixels <= Limits.rigPixels / 4 else { throw Inexpressible("has too many looks") }
      }
      recent = [choices[index]] + recent.prefix(199)
    }
  }

  private func subject(in state: StateSpace.State) throws -> Template.Subject {
    let length: Int = state.inputs.length
    let positions: [(position: Int, anchor: Int)] = state.anchors.indices.flatMap { anchor in
      space.offsets[anchor].map { (state.anchors[anchor] + $0, anchor) }
    }
    // What lies outside the picture now can come into it as the anchors move. A dither must stay in its place.
    let overhang: Int = positions.reduce(0) { max($0, -$1.position, $1.position - length) }
    let margin: Int = mode.scene.palette != nil ? 0 : (min(overhang, length) / mode.thickness + 1) * mode.thickness
    let area: PixelRect = table.rect(along: -margin..<length + margin, across: rows)
    let moment: Moment = mode.inputs.moment(of: state.inputs)
    func render(with painter: PlanePainter) throws -> [Picture] {
      try painter.pictures(in: area, length: length) { try $0.composition(at: moment).drawing }
    }
    var pictures: [Picture] = try render(with: painter)
    if let backdrop { pictures = try zip(pictures, render(with: backdrop)).map { $0.removing($1) } }
    let marks: [(position: Int, anchor: Int)] = positions.map {
      (($0.position + margin).clamped(to: 0...length + 2 * margin), $0.anchor)
    }
    return Template.Subject(
      columns: table.numbers(of: pictures), anchors: state.anchors.map { $0 + margin }, marks: marks.sorted { $0 < $1 })
  }

}

extension [[[Item]]] {
  /// Joins lists that each have the items of every component.
  func joinedByComponent() -> [[Item]] { (first ?? []).indices.map { component in flatMap { $0[component] } } }
}

extension Array {
  /// At most `limit` of the elements, evenly spread.
  func thinned(to limit: Int) -> [Element] { count <= limit ? self : (0..<limit).map { self[$0 * count / limit] } }
}
