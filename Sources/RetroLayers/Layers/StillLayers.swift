/// Content that reads neither the value, the fill nor the time.
protocol StillContent {}

extension BackgroundLayer: StillContent {}
extension InnerShadowLayer: StillContent {}
extension BorderGradientLayer: StillContent {}
extension ProgressBackgroundLayer: StillContent {}
extension GroupLayer: StillContent {}
extension ColorLayer: StillContent {}
extension GradientLayer: StillContent {}
extension BevelLayer: StillContent {}

/// The drawings of a tree's top-level layers that hold only still content, and all that they were made from.
///
/// Most of a bar is such a frame or track. The compositor knows a drawing that it has seen without looking inside.
final class StillDrawings: Sendable {
  /// By the layer's place among the roots. It is nil for one that is not still, or whose frames have been seen to move.
  let drawings: [Drawing?]
  private let frames: [Rect]
  private let context: LayerContext

  init(of placed: PlacedTree, after last: StillDrawings?) throws {
    (frames, context) = (placed.frames, placed.context)
    drawings = try placed.tree.roots.enumerated().map { place, root in
      guard let subtree = placed.tree.stillSubtrees[place],
        last?.drawsAlike(placed) != true || last?.holds(subtree, at: place, in: placed) == true
      else { return nil }
      return try placed.drawing(of: root, bleeds: placed.nodes[root].layer.isClipped)
    }
  }

  func areTrue(of placed: PlacedTree) -> Bool {
    drawsAlike(placed)
      && drawings.indices.allSatisfy { place in
        drawings[place] == nil || placed.tree.stillSubtrees[place].map { holds($0, at: place, in: placed) } == true
      }
  }

  private func drawsAlike(_ placed: PlacedTree) -> Bool {
    context.isIndeterminate == placed.context.isIndeterminate && context.bar.looks(like: placed.context.bar)
  }

  private func holds(_ subtree: Range<Int>, at place: Int, in placed: PlacedTree) -> Bool {
    drawings[place] != nil && subtree.allSatisfy { frames[$0] == placed.frames[$0] }
  }
}
