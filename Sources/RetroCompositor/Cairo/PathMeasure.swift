import RetroLayers

/// Measures arc length along a styled path, so that parts can be cut from the path.
///
/// Lengths are in stroke space: after the path's `fit` and before its `matrix`.
struct PathMeasure {
  /// One edge. `marks` holds the length from the path's start at evenly spaced curve parameters, including both ends.
  private struct MeasuredEdge {
    let edge: Edge
    let marks: [Double]
    /// The index of the first stretch of the same outline.
    let first: Int
    /// Whether this edge is the last of a closed outline.
    let closes: Bool

    var start: Double { marks[0] }
    var end: Double { marks[marks.count - 1] }

    func part(from low: Double, to high: Double) -> Edge {
      edge.part(from: low > start ? parameter(at: low) : 0, to: high < end ? parameter(at: high) : 1)
    }

    private func parameter(at length: Double) -> Double {
      let step: Int = marks.countOfPrefix { $0 <= length }.clamped(to: 1...marks.count - 1) - 1
      let fraction: Double = (length - marks[step]) / max(marks[step + 1] - marks[step], .leastNormalMagnitude)
      return (Double(step) + fraction) / Double(marks.count - 1)
    }
  }

  private static let stepsInCurve: Int = 32

  let length: Double
  /// The length of one pixel in stroke space.
  let pixel: Double
  /// How far neighbouring parts must overlap so that each pixel gets its full coverage from at least one of them.
  let overlap: Double
  private let styledPath: StyledPath
  private let scale: Double
  private let stretches: [MeasuredEdge]
  /// For each edge, how many earlier edges are not horizontal or vertical lines. The last entry is the total.
  private let slantedCounts: [Int]

  init(_ styledPath: StyledPath, scale: Double) {
    var stretches: [MeasuredEdge] = []
    var length: Double = 0.0
    for outline in styledPath.path.mapped(by: { styledPath.fit.apply(to: $0) }).outlines {
      let first: Int = stretches.count
      for (index, edge) in outline.edges.enumerated() {
        let steps: Int = edge.controls == nil ? 1 : Self.stepsInCurve
        var marks: [Double] = [length]
        var reached: Point = edge.start
        for step in 1...steps {
          let next: Point = edge.point(at: Double(step) / Double(steps))
          length += (next - reached).length
          marks.append(length)
          reached = next
        }
        let closes: Bool = outline.isClosed && index == outline.edges.count - 1
        stretches.append(MeasuredEdge(edge: edge, marks: marks, first: first, closes: closes))
      }
    }
    self.styledPath = styledPath
    self.stretches = stretches
    self.length = length
    self.scale = scale
    slantedCounts = stretches.reduce(into: [0]) { counts, stretch in
      counts.append(counts[counts.count - 1] + (styledPath.isSlanted(stretch.edge, atScale: scale) ? 1 : 0))
    }
    pixel = 1 / (scale * styledPath.matrix.stretch)
    overlap = 2 * pixel + (styledPath.strokeStyle?.width ?? 0)
  }

  /// Returns the part of the stroke between two lengths. Lengths past the end of the path start a second lap.
  ///
  /// A part that passes the end of a closed outline continues round it by `overlap`, so that the corner there is
  /// joined. With `asCurves`, straight edges are returned as curves of the same shape.
  func part(_ span: Range<Double>, asCurves: Bool = false) -> StyledPath {
    var path: Shape.Path = Shape.Path()
    add(from: span.lowerBound, to: span.upperBound, to: &path)
    if span.upperBound > length {
      // On a path that is one closed outline, the second lap continues the same subpath.
      let isRing: Bool = stretches.last?.first == 0 && stretches.last?.closes == true && span.lowerBound < length
      let start: Double = isRing ? overlap : max(span.lowerBound - length, 0)
      add(from: start, to: span.upperBound - length, to: &path, startsOutline: !isRing)
    }
    var part: StyledPath = StyledPath(asCurves ? path.withLinesAsCurves : path)
    part.matrix = styledPath.matrix
    part.strokeStyle = styledPath.strokeStyle
    return part
  }

  /// Whether stroking `span` alone would give different corners from stroking the whole `trace`.
  ///
  /// Cairo strokes a path of only horizontal and vertical lines as rectangles, which fill each corner's whole square.
  /// Any other path leaves a part of that square empty where an edge is shorter than half the stroke's width.
  func changesCorners(in span: Range<Double>, of trace: Range<Double>) -> Bool {
    guard let strokeStyle = styledPath.strokeStyle, !strokeStyle.hasRoundJoins, !strokeStyle.hasRoundCaps,
      isRectilinear(span), !isRectilinear(trace)
    else {
      return false
    }
    let lengths: [Double] = [0, length].flatMap { lap in
      stretches[indices(of: span, lap: lap)].map {
        min($0.end + lap, trace.upperBound) - max($0.start + lap, trace.lowerBound)
      }
    }
    return lengths.count > 1 && lengths.contains { $0 > 0 && $0 < strokeStyle.width / 2 }
  }

  private func isRectilinear(_ span: Range<Double>) -> Bool {
    [0, length].allSatisfy { lap in
      let range: Range<Int> = indices(of: span, lap: lap)
      guard let first = range.first, let last = range.last else { return true }
      // A slanted edge at either end can be cut so short that it rounds to a horizontal or vertical line.
      let ends: [Edge] = [first, last].map {
        stretches[$0].part(from: span.lowerBound - lap, to: span.upperBound - lap)
      }
      return slantedCounts[min(first + 1, last)] == slantedCounts[last]
        && !ends.contains { styledPath.isSlanted($0, atScale: scale) }
    }
  }

  /// The indices of the edges that `span` touches on the lap that starts at the length `lap`.
  private func indices(of span: Range<Double>, lap: Double) -> Range<Int> {
    let first: Int = stretches.countOfPrefix { $0.end + lap <= span.lowerBound }
    return first..<max(stretches.countOfPrefix { $0.start + lap < span.upperBound }, first)
  }

  private func add(from low: Double, to high: Double, to path: inout Shape.Path, startsOutline: Bool = true) {
    guard low < high else { return }
    let first: Int = stretches.countOfPrefix { $0.end <= low }
    for (index, stretch) in zip(first..., stretches[first...]) {
      guard stretch.start < high else { return }
      let edge: Edge = stretch.part(from: low, to: high)
      if index == first ? startsOutline : index == stretch.first { path.move(to: edge.start) }
      path.add(edge)
      guard stretch.closes, high > stretch.end else { continue }
      let start: Double = stretches[stretch.first].start
      let end: Double = start + min(overlap, high - stretch.end)
      for again in stretches[stretch.first...index].prefix(while: { $0.start < end }) {
        path.add(again.part(from: start, to: end))
      }
    }
  }
}

extension StyledPath {
  /// Whether an edge is anything but a horizontal or vertical line, once Cairo has rounded it to a 256th of a pixel.
  fileprivate func isSlanted(_ edge: Edge, atScale scale: Double) -> Bool {
    let run: Point = matrix.apply(toVector: edge.end - edge.start) * scale
    return edge.controls != nil || min(abs(run.x), abs(run.y)) >= 1 / 256
  }
}

extension Shape.Path {
  fileprivate var withLinesAsCurves: Shape.Path {
    var path: Shape.Path = Shape.Path()
    for outline in outlines {
      if let first = outline.edges.first { path.move(to: first.start) }
      for edge in outline.edges {
        path.addCurve(
          to: edge.end, control1: edge.controls?.first ?? edge.start, control2: edge.controls?.second ?? edge.end)
      }
    }
    return path
  }
}
