import RetroPlatform

/// The outlines that SVG path data describes: the `d` of a `<path>`.
public struct PathData: Hashable, Sendable {
  /// The data, as it was given.
  public let text: String
  let styledPath: StyledPath
  /// The tight bounds of the outlines, which exclude the curves' control points.
  let bounds: Rect
  /// The path's length, to within a few per cent.
  let roughLength: Double

  /// Reads path data. An error gives its position.
  public init(parsing text: String) throws {
    let path: Shape.Path = try PathParser.path(from: text)
    self.text = text
    styledPath = StyledPath(path)
    let edges: [Edge] = path.outlines.flatMap(\.edges)
    bounds = Rect(around: edges.flatMap(\.extremes))
    roughLength = edges.reduce(0) { $0 + $1.roughLength }
  }

  public static func == (first: PathData, second: PathData) -> Bool { first.text == second.text }

  public func hash(into hasher: inout Hasher) { hasher.combine(text) }
}
