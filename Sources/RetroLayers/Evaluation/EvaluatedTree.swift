/// A layer tree evaluated at one moment. It holds each layer's progress and frame, and caches each layer's drawing
/// until an input that the drawing read changes. Layers are addressed by their index in `tree.nodes`.
final class EvaluatedTree {
  /// What a layer is drawn for.
  enum Role: Int {
    /// For display: mapped to the picture, and extending past the bar's outline if the outline will clip it.
    case picture
    /// For further processing, such as casting a shadow: in bar space, and not extended past the outline.
    case unplaced
  }

  /// The layers whose contents and shadows are drawn, by their indices among the declared layers.
  struct Selection {
    let contents: [Int]
    let shadows: [Int]
  }

  private(set) var tree: LayerTree
  let placement: BarPlacement
  /// The layers to draw, or nil to draw them all.
  let selection: Selection?
  /// The context of the whole bar. Each layer's context is derived from it, with the layer's frame and progress.
  private(set) var root: LayerContext
  /// An upper bound on the number of drawing parts in any frame so far.
  var mostParts: Int { tree.drawnCount * (mostPartsOfLayer + 3) }
  var mostPartsOfLayer: Int = 0
  /// A layer that was seen to read the time, but has no period.
  var layerWithoutPeriod: Int?

  let recorder: DependenceRecorder
  private let grid: PixelGrid
  /// The bar's progress, followed by one entry for each of the tree's `valueOwners`.
  private var progresses: [LayerProgress]
  private var frames: Layout.Frames
  private(set) var isLaidOut: Bool = false
  /// The cache, indexed by `slot(for:)`: the last drawing, and its dependence, which is nil if the drawing is stale.
  private var drawings: [Drawing]
  private var dependences: [Dependence?]
  /// Counts how often a redrawn cache entry has differed from its previous drawing.
  private var changes: Int = 0
  /// The bar's outline in picture coordinates, as a mask for the clipped layers.
  private(set) lazy var outline: Drawing = Drawing.fill(root.bar.outline, with: Color.black).mapped(by: placement)

  init(_ tree: LayerTree, in context: LayerContext, placement: BarPlacement, selection: Selection? = nil) {
    self.tree = tree
    self.placement = placement
    self.selection = selection
    root = context
    recorder = context.recorder
    grid = context.grid
    progresses = Array(repeating: context.progress, count: tree.valueOwners.count + 1)
    frames = Layout.Frames(count: tree.nodes.count, in: context)
    drawings = Array(repeating: .empty, count: 1 + 4 * tree.nodes.count)
    dependences = Array(repeating: nil, count: drawings.count)
  }

  /// Lays the layers out in a new context of the same bar, and invalidates the cached drawings whose inputs changed.
  func move(to context: LayerContext) throws {
    let changed: Inputs = isLaidOut ? context.inputs(differingFrom: root) : .all
    if !isLaidOut { try checkSources() }
    root = context
    isLaidOut = false
    dependences.withUnsafeMutableBufferPointer { dependences in
      for slot in dependences.indices where dependences[slot]?.inputs.isDisjoint(with: changed) == false {
        dependences[slot] = nil
      }
    }
    progresses[0] = context.progress
    for (place, index) in tree.valueOwners.enumerated() {
      var inherited: LayerContext = context
      inherited.progress = progresses[tree.nodes[index].parent.map { tree.nodes[$0].progressIndex } ?? 0]
      let own: Recorded<Double?> = try reportingErrors(inLayer: index) {
        try context.recorder.record { try tree.nodes[index].value(in: inherited) }
      }
      progresses[place + 1] = LayerProgress(own: own, else: inherited.progress, in: context.bar)
      if tree.nodes[index].hasFrom {
        let from: Recorded<LayerProgress.Origin?> = try reportingErrors(inLayer: index) {
          try context.recorder.record { try tree.nodes[index].from(in: inherited) }
        }
        progresses[place + 1].start(at: from, in: context.bar)
      }
      if let (copy, count) = tree.nodes[index].sharedCopy {
        progresses[place + 1] = progresses[place + 1].part(ofCopy: copy, among: count, at: context.moment)
      }
    }
    try tree.layout.update(&frames, of: tree.nodes, where: changed, context: frameless)
    isLaidOut = true
  }

  func context(of index: Int, as role: Role) -> LayerContext {
    let node: LayerTree.Node = tree.nodes[index]
    var context: LayerContext = LayerContext(
      root.moment, place: frames.frame(of: index, on: grid), progress: progresses[node.progressIndex],
      ownTrack: root.ownTrack)
    context.bleeds = role == .picture && root.bleeds && node.isClipped && !node.isWithinTransform
    if let copy = node.trackOwner {
      let track: Recorded<Rect> = frames.frame(of: copy, on: grid)
      context.ownTrack = track
      context.progress.fill.value = context.progress.fill(in: track.value, of: root.bar)
      context.progress.fill.dependence.formUnion(track.dependence)
    }
    return context
  }

  func containerOrigin(of index: Int) -> Point {
    tree.layout.containerOrigin(of: index, among: frames, in: frameless(index))
  }

  /// Returns the cached drawing for `key`, or draws and caches it. Either way, the drawing's dependence is recorded.
  @inline(__always)
  func cached(_ key: CacheKey, else draw: () throws -> Drawing) rethrows -> Drawing {
    let slot: Int = slot(for: key)
    if let dependence = dependences[slot] {
      return recorder.read(Recorded(value: drawings[slot], dependence: dependence))
    }
    let changesBefore: Int = changes
    let fresh: Recorded<Drawing> = try recorder.record(draw)
    // If the new drawing equals the old one, keep the old storage, which the compositor recognises by identity. Skip
    // the comparison if a nested drawing has changed.
    if changes != changesBefore || fresh.value != drawings[slot] {
      drawings[slot] = fresh.value
      changes += 1
    }
    dependences[slot] = fresh.dependence
    recorder.add(fresh.dependence)
    return drawings[slot]
  }

  /// Gives a declared layer the content of `layer`, and invalidates the cached drawings that include it.
  func replaceContent(of number: Int, withThatOf layer: Layer) {
    tree = LayerTree(tree, replacingContentOf: number, withThatOf: layer)
    dependences[slot(for: .bar)] = nil
    for copy in tree.nodes.indices where tree.nodes[copy].declaredIndex == number {
      for role in [Role.picture, .unplaced] {
        dependences[slot(for: .content(copy, role))] = nil
        // Later copies are drawn as part of the first copy, so the first copy and its ancestors are stale too.
        for outer in tree.lineage(of: copy) + tree.lineage(of: number) {
          dependences[slot(for: .layer(outer, role))] = nil
        }
      }
    }
  }

  @inline(__always)
  private func slot(for key: CacheKey) -> Int {
    switch key {
    case .bar: 0
    case .layer(let index, let role): 1 + 2 * (index + role.rawValue * tree.nodes.count)
    case .content(let index, let role): 2 + 2 * (index + role.rawValue * tree.nodes.count)
    }
  }

  /// Identifies a cached drawing.
  enum CacheKey {
    case bar
    /// A layer with its descendants.
    case layer(Int, Role)
    case content(Int, Role)
  }

  func reportingErrors<Result>(inLayer index: Int, _ body: () throws -> Result) throws -> Result {
    try RetroSupport.reportingErrors(in: "layer \(tree.nodes.title(of: index))", body)
  }

  /// Checks that every keyed property follows a value that exists. Documents are checked as they are read, but scenes
  /// built in Swift are not.
  private func checkSources() throws {
    for (index, node) in tree.declared.enumerated() {
      for timing in node.layer.timings {
        try reportingErrors(inLayer: index) { try timing.checkSource(among: root.bar.valueRules) }
      }
    }
  }

  private func frameless(_ index: Int) -> LayerContext {
    LayerContext(
      root.moment, place: root.place, progress: progresses[tree.nodes[index].progressIndex], ownTrack: root.ownTrack)
  }
}
