/// An area that can be filled.
public struct Shape: Hashable, Sendable {
  package enum Outline: Hashable, Sendable {
    case rounded(RoundedRect, hole: RoundedRect?)
    case polygon([Point])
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
    Shape(outline: .polygon(corners))
  }

  /// A rectangle that keeps its radius when it is narrower than its two caps, which then meet as a lens.
  static func lens(_ rect: Rect, cornerRadius: Double) -> Shape {
    Shape(outline: .rounded(RoundedRect(rect: rect, radius: cornerRadius.clamped(to: 0...rect.height / 2)), hole: nil))
  }

  var isEmpty: Bool {
    switch outline {
    case .rounded(let outer, _): outer.rect.isEmpty
    case .polygon(let corners): corners.count < 3
    }
  }
}

/// A rectangle with four equal corners. On one axis the radius may exceed half the side, which makes a lens.
package struct RoundedRect: Hashable, Sendable {
  package let rect: Rect
  package let radius: Double
}

extension RoundedRect {
  fileprivate init(_ rect: Rect, clamping radius: Double) {
    // In this order a NaN radius survives, to be refused by name later.
    self.init(rect: rect, radius: max(min(radius, min(rect.width, rect.height) / 2), 0))
  }
}
