import RetroLayers

/// A rectangle of whole pixels.
public struct PixelRect: Hashable, Sendable {
  /// The top left corner and the size.
  public var x: Int, y: Int, width: Int, height: Int

  /// Creates a rectangle from its top left corner and its size.
  public init(x: Int, y: Int, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  /// Whether the rectangle holds no pixel.
  public var isEmpty: Bool { width <= 0 || height <= 0 }

  package static var zero: PixelRect { PixelRect(x: 0, y: 0, width: 0, height: 0) }
  package var maxX: Int { x + width }
  package var maxY: Int { y + height }

  package init(left: Int, top: Int, right: Int, bottom: Int) {
    self = right > left && bottom > top ? PixelRect(x: left, y: top, width: right - left, height: bottom - top) : .zero
  }

  /// The pixels that `rect` touches at `scale`.
  init(covering rect: Rect, scale: Double = 1) {
    func pixel(_ edge: Double, _ rule: FloatingPointRoundingRule) -> Int {
      Int((edge * scale).clamped(to: -1e9...1e9).rounded(rule))
    }
    self.init(
      left: pixel(rect.x, .down), top: pixel(rect.y, .down), right: pixel(rect.maxX, .up), bottom: pixel(rect.maxY, .up)
    )
  }

  func intersection(_ other: PixelRect) -> PixelRect {
    PixelRect(left: max(x, other.x), top: max(y, other.y), right: min(maxX, other.maxX), bottom: min(maxY, other.maxY))
  }

  package func union(_ other: PixelRect) -> PixelRect {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return PixelRect(
      left: min(x, other.x), top: min(y, other.y), right: max(maxX, other.maxX), bottom: max(maxY, other.maxY))
  }

  func contains(_ other: PixelRect) -> Bool { intersection(other) == other }

  func grown(by margin: Int) -> PixelRect {
    isEmpty ? .zero : PixelRect(left: x - margin, top: y - margin, right: maxX + margin, bottom: maxY + margin)
  }

  /// Calls `body` with up to four rectangles that cover what is left when `hole` is taken away.
  func forEachPart(outside hole: PixelRect, _ body: (PixelRect) throws -> Void) rethrows {
    let hole = intersection(hole)
    func visit(_ part: PixelRect) throws { if !part.isEmpty { try body(part) } }
    guard !hole.isEmpty else { return try visit(self) }
    try visit(PixelRect(left: x, top: y, right: maxX, bottom: hole.y))
    try visit(PixelRect(left: x, top: hole.y, right: hole.x, bottom: hole.maxY))
    try visit(PixelRect(left: hole.maxX, top: hole.y, right: maxX, bottom: hole.maxY))
    try visit(PixelRect(left: x, top: hole.maxY, right: maxX, bottom: maxY))
  }
}
