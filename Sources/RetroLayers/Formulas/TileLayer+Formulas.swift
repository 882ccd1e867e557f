// The arithmetic of `TileLayer.Blocks`, on formulas.
extension TileLayer: UniformKind, SplittableKind {
  /// More blocks than this take too many quads to be drawn one by one.
  private static let mostSeparateBlocks: Int = 40

  func parts(in geometry: ContentGeometry) -> [ContentPart]? {
    guard geometry.across.length.isConstant else { return nil }
    guard let count else { return [repeatingPart(in: geometry)] }
    return period == nil && count <= Self.mostSeparateBlocks ? blockParts(count: count, in: geometry) : nil
  }

  private func repeatingPart(in geometry: ContentGeometry) -> ContentPart {
    let bar: BarFormulas = geometry.bar
    let grid: PixelGrid = bar.bar.grid
    let gap: Double = grid.snap(thickness: gap) * bar.scale
    let pitch: Double =
      gap + grid.snap(thickness: width + aspect * geometry.across.length.constant / bar.scale) * bar.scale
    let drift: Formula = period.map { bar.phase(in: $0).times(pitch / $0 * (movesBackwards ? -1 : 1)) } ?? 0
    let span: FormulaExtent = FormulaExtent(
      start: geometry.frame.start + (grid.snaps ? drift.floor : drift), length: Formula(pitch))
    let slide: ContentPart.Slide = ContentPart.Slide(span: span, beyond: .repeat) { content, context, start, length in
      var tile: TileLayer = content as? TileLayer ?? self
      tile.advancesInBlocks = false
      return try ContentPart.paint(tile, in: context, start: start, length: length)
    }
    let isSolid: Bool = gap == 0 && Set(colors).count == 1 && geometry.layer.keyedContent.isEmpty
    let lit: FormulaExtent =
      advancesInBlocks && pitch > 0 ? litExtent(pitch: pitch, gap: gap, in: geometry) : geometry.frame
    return ContentPart(marks: geometry.marks(of: lit), slide: isSolid ? nil : slide) { content, context in
      guard !isSolid else { return try content.drawing(in: context) }
      guard let blocks = Blocks(of: self, in: context) else { return .empty }
      return ContentPart.whiteColumns(
        of: context.bleeding(advancesInBlocks ? blocks.litRect : context.frame), in: context)
    }
  }

  private func litExtent(pitch: Double, gap: Double, in geometry: ContentGeometry) -> FormulaExtent {
    let (frame, fill, bar) = (geometry.frame, geometry.fill, geometry.bar.bar)
    func boundary(after x: Formula) -> Formula {
      let before: Formula = (frame.start - x).times(1 / pitch).plus(1e-9).floor.times(-pitch)
      return frame.start + before.atLeast(0).atMost(frame.length)
    }
    var end: Formula = boundary(after: fill.end)
    if geometry.progress.marquee == nil {
      let inset: Formula = frame.start - fill.start
      let startsAtFill: Formula = inset.reaches(-1e-9) - inset.reaches(pitch)
      let least: Double = max(
        bar.minimumFill > 0 ? bar.minimumFill * geometry.bar.scale + gap : 0, bar.isExact ? pitch : 0)
      if bar.isExact {
        let last: Formula = frame.start + frame.length.plus(-1).times(1 / pitch).plus(1e-9).floor.times(pitch)
        let mayLightLast: Formula = geometry.progress.value.reaches(1).atLeast(
          (geometry.track.end - frame.end).reaches(pitch))
        end = end.atMost(last + mayLightLast * frame.length)
      }
      if least > 0 {
        end = end.atLeast(boundary(after: frame.start + (fill.length.reaches() * startsAtFill).times(least)))
      }
    }
    let early: Double = bar.placement.slope == 0 ? 0 : gap / 2
    let start: Formula = boundary(after: fill.start).plus(-early).atLeast(frame.start)
    return FormulaExtent(start: start, length: end - (frame.end - end).reaches().times(early) - start)
  }

  /// Each block is a part of its own, which an opacity lights.
  private func blockParts(count: Int, in geometry: ContentGeometry) -> [ContentPart] {
    let (bar, frame, progress) = (geometry.bar, geometry.frame, geometry.progress)
    let lean: Point = Point(bearing: slant)
    let overhang: Double = abs(lean.x / lean.y) * geometry.across.length.constant
    let room: Formula = frame.length.plus(-overhang)
    let widest: Formula = room.plus(-Double(count)).atLeast(0).times(1 / Double(max(count - 1, 1)))
    let gap: Formula = Formula(bar.bar.grid.snap(thickness: gap) * bar.scale).atMost(
      bar.bar.grid.snaps ? widest.plus(1e-9).floor : widest)
    let pitch: Formula = (room + gap).times(1 / Double(count))
    func edge(_ index: Int) -> Formula {
      let exact: Formula = frame.start.plus(overhang / 2) + pitch.times(Double(index))
      return bar.bar.grid.snaps && slant == 0 ? exact.plus(1e-9).rounded : exact
    }
    return (0..<count).map { index in
      let threshold: Double =
        index == count - 1 ? 1 : index == 0 ? 1e-30 : Double(index + 1) / Double(count) / (1 + 1e-7)
      let ends: [Formula] =
        progress.marquee == nil
        ? [progress.value, progress.origin?.value ?? 0].map { $0.reaches(threshold) }
        : [geometry.fill.end, geometry.fill.start].map { ($0 - frame.start - pitch.times(Double(index))).reaches(1e-8) }
      let isLit: Formula = ends[0].atLeast(ends[1]) - ends[0].atMost(ends[1])
      let block: FormulaExtent = FormulaExtent(start: edge(index), length: edge(index + 1) - gap - edge(index))
      return ContentPart(marks: geometry.marks(of: block), opacity: advancesInBlocks ? isLit : 1) { content, context in
        var tile: TileLayer = content as? TileLayer ?? self
        tile.advancesInBlocks = true
        var one: LayerContext = context
        one.progress.isIndeterminate = false
        one.progress.value = Recorded(value: Double(index + 1) / Double(count))
        one.progress.origin = LayerProgress.Origin(value: Double(index) / Double(count), isAtNeighbor: false)
        return try tile.drawing(in: one)
      }
    }
  }
}
