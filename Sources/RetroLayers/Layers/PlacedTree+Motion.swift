/// Content that draws nothing in an empty frame, whatever its keys and the time.
protocol FramedContent {}

extension ColorLayer: FramedContent {}
extension GradientLayer: FramedContent {}
extension TileLayer: FramedContent {}
extension ImageLayer: FramedContent {}
extension ArcLayer: FramedContent {}

extension PlacedTree {
  /// All that can move while the values stay as they are. A layer that they hide keeps nobody awake.
  func motions(of index: Int) throws -> [Motion] {
    let layer = tree.nodes[index].layer
    guard try !isDormant(index) else { return layer.motions { _ in false } }
    return try layer.ownMotions + ((nodes[index].mask.map { [$0] } ?? []) + nodes[index].sublayers).flatMap(motions)
  }

  /// Whether nothing of the layer shows, however much time passes.
  private func isDormant(_ index: Int) throws -> Bool {
    let (keyed, settled) = (tree.nodes[index].layer, nodes[index].layer)
    guard keyed.visibility.includes(indeterminate: context.isIndeterminate) else { return true }
    guard keyed.tracks["value"]?.timing.period == nil else { return false }
    if settled.opacity == 0, keyed.tracks["opacity"]?.timing.period == nil { return true }
    let reshapes = (keyed.pins.flatMap(\.tracks.timings) + [keyed.tracks["inset"]?.timing].compactMap { $0 }).contains {
      $0.period != nil
    }
    guard !reshapes else { return false }
    if let mask = nodes[index].mask, try isDormant(mask) { return true }
    let isStill = settled.content.period == nil && keyed.contentTracks.timings.allSatisfy { $0.period == nil }
    guard isStill || frames[index].isEmpty && settled.content is any FramedContent else { return false }
    return try content(of: index, bleeds: false).isBlank && nodes[index].sublayers.allSatisfy(isDormant)
  }
}
