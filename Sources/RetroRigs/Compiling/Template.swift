/// A picture cut into parts that hang from anchors, so that it can be drawn with the anchors elsewhere.
struct Template {
  /// A position along the bar, in pixels from an anchor.
  struct Edge: Hashable {
    let anchor: Int
    var offset: Int
  }

  /// Columns that are stretched from one edge to another.
  struct Part {
    var columns: [Int]
    var start: Edge
    var end: Edge

    var isRigid: Bool { start.anchor == end.anchor && columns.count == end.offset - start.offset }
  }

  /// A picture's columns, and the positions in it of the anchors and the marks.
  struct Subject {
    let columns: [Int]
    let anchors: [Int]
    /// In order along the bar.
    let marks: [(position: Int, anchor: Int)]

    /// The run of like columns round the middle of a gap between two marks.
    func run(in gap: Range<Int>, table: ColumnTable) -> Range<Int> {
      let middle: Int = (gap.lowerBound + gap.upperBound) / 2
      func differs(_ index: Int) -> Bool { table.distance(columns[index], columns[middle]) > 1 }
      let start: Int = (gap.lowerBound..<middle).last(where: differs).map { $0 + 1 } ?? gap.lowerBound
      return start..<((middle..<gap.upperBound).first(where: differs) ?? gap.upperBound)
    }
  }

  /// A shorter run between marks that move together is not worth a quad.
  private static let shortestFold: Int = 24

  private(set) var parts: [Part] = []

  /// Cuts a picture. Marks that are more than `reach` apart get a part between them that stretches.
  init(cutting subject: Subject, reach: Int, table: ColumnTable, isSmooth: Bool) {
    var cursor: Int = 0
    func edge(_ position: Int, _ anchor: Int) -> Edge {
      Edge(anchor: anchor, offset: position - subject.anchors[anchor])
    }
    func addRigidPart(upTo end: Int, anchor: Int) {
      guard let first = (cursor..<end).first(where: { subject.columns[$0] != 0 }),
        let last = (cursor..<end).last(where: { subject.columns[$0] != 0 })
      else { return }
      parts.append(
        Part(columns: Array(subject.columns[first...last]), start: edge(first, anchor), end: edge(last + 1, anchor)))
    }
    for (before, after) in zip(subject.marks, subject.marks.dropFirst()) {
      let gap: Range<Int> = before.position..<after.position
      let middle: Int = (gap.lowerBound + gap.upperBound) / 2
      var run: Range<Int> = gap.isEmpty ? gap : subject.run(in: gap, table: table)
      var columns: [Int] = run.isEmpty ? [] : [subject.columns[middle]]
      if before.anchor == after.anchor {
        guard run.count >= Self.shortestFold else { continue }
      } else if gap.count > reach, run.count < gap.count - reach {
        // Nothing repeats here, so all of it is stretched.
        run = gap
        columns = isSmooth ? Array(subject.columns[gap]) : Array(subject.columns[gap]).unstretched
      } else if gap.count <= reach, run.count < 2 {
        run = middle..<middle
        columns = []
      }
      addRigidPart(upTo: run.lowerBound, anchor: before.anchor)
      if let last = parts.last, last.columns == columns, columns.count == 1, !last.isRigid,
        subject.anchors[last.end.anchor] + last.end.offset == run.lowerBound
      {
        parts[parts.count - 1].end = edge(run.upperBound, after.anchor)
      } else if columns.contains(where: { $0 != 0 }) {
        parts.append(
          Part(columns: columns, start: edge(run.lowerBound, before.anchor), end: edge(run.upperBound, after.anchor)))
      }
      cursor = run.upperBound
    }
    addRigidPart(upTo: subject.columns.count, anchor: subject.marks.last?.anchor ?? 0)
  }

  /// Whether drawing the template at another picture's anchors comes near enough to that picture.
  func draws(_ subject: Subject, table: ColumnTable) -> Bool {
    var drawn: [Int] = [Int](repeating: 0, count: subject.columns.count)
    for part in parts {
      let start: Int = subject.anchors[part.start.anchor] + part.start.offset
      let length: Int = subject.anchors[part.end.anchor] + part.end.offset - start
      guard length > 0 else { continue }
      for index in (start..<start + length).clamped(to: drawn.indices) {
        guard drawn[index] == 0 else { return false }
        drawn[index] = part.columns.stretched(to: length, at: index - start)
      }
    }
    var total: Int = 0
    for index in drawn.indices where drawn[index] != subject.columns[index] {
      let distance: Int = table.distance(drawn[index], subject.columns[index])
      total += distance
      guard distance <= 6, total <= 100 else { return false }
    }
    return true
  }
}

extension [Int] {
  /// The entry that lies at an index once the list is stretched without filtering.
  fileprivate func stretched(to length: Int, at index: Int) -> Int {
    self[((2 * index + 1) * count - 1) / (2 * length)]
  }

  /// The shortest list that stretches to this one. Pixel art that is stretched twice would have its edges misplaced.
  fileprivate var unstretched: [Int] {
    (1..<count).lazy.map { length in (0..<length).map { stretched(to: length, at: $0) } }.first { short in
      indices.allSatisfy { short.stretched(to: count, at: $0) == self[$0] }
    } ?? self
  }
}
