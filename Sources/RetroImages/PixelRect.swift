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
}

// Inlinable, because the compositor works out hundreds of these for each frame.
extension PixelRect {
  @inlinable package static var zero: PixelRect { PixelRect(x: 0, y: 0, width: 0, height: 0) }
  @inlinable package var maxX: Int { x &+ width }
  @inlinable package var maxY: Int { y &+ height }
  @inlinable package var area: Int { width * height }

  @inlinable package init(left: Int, top: Int, right: Int, bottom: Int) {
    self =
      right > left && bottom > top ? PixelRect(x: left, y: top, width: right &- left, height: bottom &- top) : .zero
  }

  @inlinable package func intersection(_ other: PixelRect) -> PixelRect {
    PixelRect(left: max(x, other.x), top: max(y, other.y), right: min(maxX, other.maxX), bottom: min(maxY, other.maxY))
  }

  @inlinable @inline(__always)
  package func union(_ other: PixelRect) -> PixelRect {
    if isEmpty || other.isEmpty { return isEmpty ? other : self }
    return PixelRect(
      left: min(x, other.x), top: min(y, other.y), right: max(maxX, other.maxX), bottom: max(maxY, other.maxY))
  }

  @inlinable package func contains(_ other: PixelRect) -> Bool {
    other.isEmpty || other.x >= x && other.y >= y && other.maxX <= maxX && other.maxY <= maxY
  }

  @inlinable package func grown(by margin: Int) -> PixelRect {
    isEmpty ? .zero : PixelRect(left: x - margin, top: y - margin, right: maxX + margin, bottom: maxY + margin)
  }

  @inlinable package func scaled(by factor: Int) -> PixelRect {
    PixelRect(x: x * factor, y: y * factor, width: width * factor, height: height * factor)
  }

  /// The pixels that this rectangle touches after it is scaled by `factor`.
  package func covering(times factor: Double) -> PixelRect {
    func edge(_ place: Int, _ rule: FloatingPointRoundingRule) -> Int {
      Int(min(Double(place) * factor, 1e9).rounded(rule))
    }
    return isEmpty
      ? .zero : PixelRect(left: edge(x, .down), top: edge(y, .down), right: edge(maxX, .up), bottom: edge(maxY, .up))
  }

  /// Calls `body` with up to four rectangles that cover what is left when `hole` is taken away.
  @inlinable @inline(__always)
  package func forEachPart(outside hole: PixelRect, _ body: (PixelRect) throws -> Void) rethrows {
    let hole = intersection(hole)
    guard !hole.isEmpty else { return isEmpty ? () : try body(self) }
    if hole.y > y { try body(PixelRect(x: x, y: y, width: width, height: hole.y &- y)) }
    if hole.x > x { try body(PixelRect(x: x, y: hole.y, width: hole.x &- x, height: hole.height)) }
    if hole.maxX < maxX { try body(PixelRect(x: hole.maxX, y: hole.y, width: maxX &- hole.maxX, height: hole.height)) }
    if hole.maxY < maxY { try body(PixelRect(x: x, y: hole.maxY, width: width, height: maxY &- hole.maxY)) }
  }
}
