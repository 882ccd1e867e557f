extension TimingCurve {
  /// Creates a curve from its control points. Each x runs from 0 to 1; a y outside that range overshoots.
  public init(x1: Double, y1: Double, x2: Double, y2: Double) throws {
    try self.init(controls: [
      x1.checked(in: 0...1, as: "a curve's x1"), y1.checked(in: -1000...1000, as: "a curve's y1"),
      x2.checked(in: 0...1, as: "a curve's x2"), y2.checked(in: -1000...1000, as: "a curve's y2"),
    ])
  }

  /// Reads a curve's name, `x1,y1,x2,y2` or `cubic-bezier(x1,y1,x2,y2)`.
  package init(parsing text: String) throws {
    var list = text.normalized[...]
    guard list.contains(",") else {
      self =
        try Self.otherNames.first { $0.name.normalized == text.normalized }?.curve
        ?? Self.named.element(named: text, "curve", by: \.name).curve
      return
    }
    if list.hasPrefix("cubic-bezier("), list.hasSuffix(")") { list = list.drop { $0 != "(" }.dropFirst().dropLast() }
    try self.init(numbers: list.split(separator: ",", omittingEmptySubsequences: false).map { try Double(parsing: $0) })
  }

  init(numbers: [Double]) throws {
    guard numbers.count == 4 else { throw RetroBarError("a custom curve has four numbers: x1, y1, x2, y2") }
    try self.init(x1: numbers[0], y1: numbers[1], x2: numbers[2], y2: numbers[3])
  }
}
