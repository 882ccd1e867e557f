/// An area that can be filled.
public struct Shape: Hashable, Sendable {
  package enum Outline: Hashable, Sendable {
    case rounded(RoundedRect, hole: RoundedRect?)
    case arc(Arc)
    case path(Path)
    indirect case styledPath(StyledPath)
  }

  package let outline: Outline

  /// A rectangle. The radius is clamped to between 0 and half the shorter side.
  public static func rectangle(_ rect: Rect, cornerRadius: Double = 0) -> Shape {
    Shape(outline: .rounded(RoundedRect(rect, clamping: cornerRadius), hole: nil))
  }

  /// The area between a rectangle and a smaller one that lies wholly inside it.
  public static func ring(_ rect: Rect, cornerRadius: Double = 0, hole: Rect, holeRadius: Double = 0) -> Shape {
    let inner = hole.isEmpty ? nil : RoundedRect(hole, clamping: holeRadius)
    return Shape(outline: .rounded(RoundedRect(rect, clamping: cornerRadius), hole: inner))
  }

  /// A closed outline of straight edges, filled by the non-zero winding rule.
  public static func polygon(_ corners: [Point]) -> Shape {
    .path { path in
      guard corners.count >= 3 else { return }
      for corner in corners { path.addLine(to: corner) }
      path.close()
    }
  }

  /// The outlines that `trace` adds to an empty path, filled by the non-zero winding rule.
  public static func path(_ trace: (inout Path) -> Void) -> Shape {
    var path = Path()
    trace(&path)
    return Shape(outline: .path(path))
  }

  /// A rectangle that keeps its radius when it is narrower than its two caps, which then meet as a lens.
  static func lens(_ rect: Rect, cornerRadius: Double) -> Shape {
    Shape(outline: .rounded(RoundedRect(rect: rect, radius: cornerRadius.clamped(to: 0...rect.height / 2)), hole: nil))
  }

  package var isEmpty: Bool {
    switch outline {
    case .rounded(let outer, _): outer.rect.isEmpty
    case .arc(let arc): arc.sweep <= 0 || arc.thickness <= 0
    case .path(let path): path.segments.isEmpty
    case .styledPath(let styledPath): styledPath.isEmpty
    }
  }

  /// A rectangle that holds the shape.
  package var bounds: Rect {
    switch outline {
    case .rounded(let outer, _): outer.bounds
    case .arc(let arc): arc.bounds(from: arc.start, to: arc.end)
    case .path(let path): Rect(around: path.points)
    case .styledPath(let styledPath): styledPath.bounds
    }
  }
}

/// A rectangle with four equal corners. On one axis the radius may exceed half the side, which makes a lens.
package struct RoundedRect: Hashable, Sendable {
  package let rect: Rect
  package let radius: Double
  /// The skew about the centre: `x` is the shift in x per unit of y, and `y` is the shift in y per unit of x.
  package var skew: Point = Point(x: 0, y: 0)

  var bounds: Rect {
    let alongX = abs(skew.x) * rect.height / 2
    let alongY = abs(skew.y) * rect.width / 2
    return rect.inset(by: Insets(top: -alongY, right: -alongX, bottom: -alongY, left: -alongX))
  }
}

extension RoundedRect {
  package init(_ rect: Rect, clamping radius: Double) {
    // This argument order preserves a NaN radius, so that validation can report it later.
    self.init(rect: rect, radius: max(min(radius, min(rect.width, rect.height) / 2), 0))
  }
}
