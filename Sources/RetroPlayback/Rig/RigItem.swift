/// A rectangle as x, y, width and height, in pixels.
package typealias RigRect = SIMD4<Double>

/// A part of a page, stretched over a part of the bar's picture.
package struct RigQuad<Page: Hashable & Sendable>: Hashable, Sendable {
  /// Within a flip-book it is nil, and stands for the frame that shows.
  package var page: Page?
  package var source: RigRect
  package var target: RigRect
  package var opacity: Double = 1
  /// What the page's colours are multiplied by. Only a player's results have one.
  package var tint: SIMD3<Double> = .one
  /// The cosine and the sine of the angle by which the target is turned about its corner. Only a player's results turn.
  package var turn: SIMD2<Double> = [1, 0]
  /// The formulas that are added to the target's two edges along the bar.
  package var edges: SIMD2<Int>?

  package var isTurned: Bool { turn != [1, 0] }

  package init(page: Page?, source: RigRect, target: RigRect, opacity: Double = 1, edges: SIMD2<Int>? = nil) {
    self.page = page
    self.source = source
    self.target = target
    self.opacity = opacity
    self.edges = edges
  }
}

/// Chooses an entry of a list: the last whose `at` is not above a formula's value.
package struct RigTable: Hashable, Sendable {
  package var formula: Int
  package var at: [Double]

  package init(formula: Int, at: [Double]) {
    self.formula = formula
    self.at = at
  }
}

/// One entry of a bar's `draw`. The manual's "Rig format" says what each means. An `Int` is the index of a formula.
package indirect enum RigItem<Page: Hashable & Sendable>: Hashable, Sendable {
  case quad(RigQuad<Page>)
  case choice(RigTable, steps: [[RigItem]])
  case flipBook(RigTable, frames: [Page?], of: [RigItem])
  case group(RigGroup, of: [RigItem])
  case slide(start: Int, end: Int, beyond: RigSlideEnds, of: [RigItem])
  case label(RigLabel<Page>, baked: [RigItem])
}

/// The formulas of what a group does to its items, in this order.
package struct RigGroup: Hashable, Sendable {
  package var opacity: Int?
  package var tint: SIMD3<Int>?
  package var turn: SIMD2<Int>?
  package var x: Int?
  package var y: Int?

  package init(opacity: Int? = nil, tint: SIMD3<Int>? = nil, turn: SIMD2<Int>? = nil, x: Int? = nil, y: Int? = nil) {
    self.opacity = opacity
    self.tint = tint
    self.turn = turn
    self.x = x
    self.y = y
  }
}

/// What a slide shows before its start and after its end.
package enum RigSlideEnds: String, Sendable {
  case clear, pad, `repeat`
}

package struct RigGlyph<Page: Hashable & Sendable>: Hashable, Sendable {
  package var advance: Double
  /// An outline and a face for each of the evenly spaced places that the pen can have within a pixel.
  package var quads: [RigQuad<Page>?]

  package init(advance: Double, quads: [RigQuad<Page>?]) {
    self.advance = advance
    self.quads = quads
  }
}

/// A line of text that a player sets glyph by glyph.
package struct RigLabel<Page: Hashable & Sendable>: Hashable, Sendable {
  /// How a text that is too long is made smaller.
  package struct Shrinking: Hashable, Sendable {
    /// The formula of the width that it may take.
    package var room: Int
    /// It shrinks in this many equal steps, or smoothly if 0.
    package var steps: Int
    /// The row that stays in place.
    package var middle: Double
    /// The part of the last glyph's advance that does not count towards the text's width.
    package var gap: Double

    package init(room: Int, steps: Int, middle: Double, gap: Double) {
      self.gap = gap
      self.room = room
      self.steps = steps
      self.middle = middle
    }
  }

  /// The name by which a host gives it a text.
  package var name: String?
  package var x: Double
  package var y: Double
  package var align: Double
  package var glyphs: [Unicode.Scalar: RigGlyph<Page>] = [:]
  /// The formula that is added to `x`.
  package var shift: Int?
  /// Its own texts, and the table that chooses one. Without them, it draws its baked items.
  package var table: RigTable?
  package var texts: [String] = []
  package var shrinking: Shrinking?

  package init(name: String?, x: Double, y: Double, align: Double) {
    self.name = name
    self.x = x
    self.y = y
    self.align = align
  }
}

extension SIMD2<Double> {
  /// The point turned clockwise about the origin, by the angle that has this cosine and sine.
  package func turned(by turn: SIMD2<Double>) -> SIMD2<Double> { [turn.x * x - turn.y * y, turn.y * x + turn.x * y] }
}
