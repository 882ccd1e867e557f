/// A layer tree at one moment: each layer's progress, its frame, and its drawing for as long as that stays true.
final class EvaluatedTree {
  /// What a layer is drawn for.
  enum Role: Int {
    /// To be seen: in its place in the picture, and running on under the outline if that will cut it.
    case picture
    /// To be worked on further, as a shadow's caster is: in the rightward bar, and with its own edges.
    case unplaced
  }

  /// Some of the layers, by their numbers.
  struct Selection {
    let contents: [Int]
    let shadows: [Int]
  }

  private(set) var tree: LayerTree
  let placement: BarPlacement
  /// The only layers that are drawn, if not all are.
  let selection: Selection?
  /// The bar's context, from which each layer's differs in its frame and its progress.
  private(set) var root: LayerContext
  /// No frame so far has had more parts than this.
  var mostParts: Int { tree.drawnCount * (mostPartsOfLayer + 3) }
  var mostPartsOfLayer: Int = 0
  /// A layer that was seen to read the time, but has no period.
  var layerWithoutPeriod: Int?

  let recorder: DependenceRecorder
  private let grid: PixelGrid
  /// The bar's, and then one for each of the tree's `valueOwners`.
  private var progresses: [LayerProgress]
  private var frames: Layout.Frames
  private(set) var isLaidOut: Bool = false
  /// For each purpose, the last drawing, and what it read unless it is out of date.
  private var drawings: [Drawing]
  private var dependences: [Dependence?]
  /// Counts the drawings that have come out differently.
  private var changes: Int = 0
  /// The outline that cuts the clipped layers.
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

  /// Lays the layers out in another context of the same bar, and drops the drawings that it outdates.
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

  /// Returns the drawing that is kept for this purpose, or else makes and keeps it. Either way, what it read counts as read.
  @inline(__always)
  func cached(_ key: CacheKey, else draw: () throws -> Drawing) rethrows -> Drawing {
    let slot: Int = slot(for: key)
    if let dependence = dependences[slot] {
      return recorder.read(Recorded(value: drawings[slot], dependence: dependence))
    }
    let changesBefore: Int = changes
    let fresh: Recorded<Drawing> = try recorder.record(draw)
    // A drawing that comes out the same stays the very same, which the compositor sees at a glance.
    // One with a part that has changed is not worth comparing.
    if changes != changesBefore || fresh.value != drawings[slot] {
      drawings[slot] = fresh.value
      changes += 1
    }
    dependences[slot] = fresh.dependence
    recorder.note(fresh.dependence)
    return drawings[slot]
  }

  /// Gives a written layer the content of `layer`, and drops the cached drawings that include it.
  func replaceContent(of number: Int, withThatOf layer: Layer) {
    tree = LayerTree(tree, replacingContentOf: number, withThatOf: layer)
    dependences[slot(for: .bar)] = nil
    for copy in tree.nodes.indices where tree.nodes[copy].original == number {
      for role in [Role.picture, .unplaced] {
        dependences[slot(for: .content(copy, role))] = nil
        // A later copy is drawn as a part of the first.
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

  /// The drawings that are kept.
  enum CacheKey {
    case bar
    /// A layer with all that is in it.
    case layer(Int, Role)
    case content(Int, Role)
  }

  func reportingErrors<Result>(inLayer index: Int, _ body: () throws -> Result) throws -> Result {
    try RetroSupport.reportingErrors(in: "layer \(tree.nodes.title(of: index))", body)
  }

  /// A document's are checked as it is read, but Swift code can name any value.
  private func checkSources() throws {
    for (index, node) in tree.declared.enumerated() {
      for timing in node.layer.timings {
        try reportingErrors(inLayer: index) { try timing.checkSource(among: root.bar.valueNames) }
      }
    }
  }

  private func frameless(_ index: Int) -> LayerContext {
    LayerContext(
      root.moment, place: root.place, progress: progresses[tree.nodes[index].progressIndex], ownTrack: root.ownTrack)
  }
}
