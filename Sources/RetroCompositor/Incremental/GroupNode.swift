import RetroLayers

/// Composites child nodes from bottom to top. The unchanging run of children at the bottom is cached as one surface.
final class GroupNode: Node {
  /// A child that changes is left out of the cached run for this many frames, so that the run is not rebuilt
  /// constantly.
  private static let framesUntilStable: Int = 60

  private let viewport: Viewport
  private let firstFrame: Int
  private let children: UnsafeMutableBufferPointer<Slot>
  /// For each child, the frame number from which the child counts as stable.
  private var unchangedFrom: [Int]
  private var bottomRun: (count: Int, pixels: Workspace.CachedSurface)?
  private(set) var bounds: PixelRect = .zero
  private(set) var opaqueRect: PixelRect = .zero

  init(_ viewport: Viewport, count: Int) {
    self.viewport = viewport
    firstFrame = viewport.workspace.frameNumber
    children = .allocate(capacity: count)
    for index in 0..<count { children.initializeElement(at: index, to: Slot()) }
    unchangedFrom = Array(repeating: 0, count: count)
  }

  deinit {
    children.deinitialize().deallocate()
  }

  func update(to drawing: Drawing) throws -> PixelRect? {
    guard case .group(let drawings) = drawing.content, drawings.count == children.count else { return nil }
    let frame: Int = viewport.workspace.frameNumber
    var changed: PixelRect = .zero
    var bounds: PixelRect = .zero
    var opaqueRect: PixelRect = .zero
    for index in children.indices {
      let difference: PixelRect = try children[index].show(drawings[index], in: viewport)
      if !difference.isEmpty {
        changed = changed.union(difference)
        if frame > firstFrame { unchangedFrom[index] = frame + Self.framesUntilStable }
        if index < bottomRun?.count ?? 0 { bottomRun = nil }
      }
      bounds = bounds.union(children[index].bounds)
      if children[index].opaqueRect.area > opaqueRect.area { opaqueRect = children[index].opaqueRect }
    }
    self.bounds = bounds
    self.opaqueRect = opaqueRect
    return changed
  }

  func addChange(within area: PixelRect, to region: inout DirtyRegion) {
    for index in children.indices { children[index].addChange(within: area, to: &region) }
  }

  func paint(_ rect: PixelRect, over target: Surface) throws {
    for index in children.indices { try children[index].paint(rect, over: target) }
  }

  /// The cached run is used only here, because only on a transparent backdrop does it give exactly the same bytes as
  /// painting its layers one by one.
  func paint(_ rect: PixelRect, replacing target: Surface) throws {
    try cacheUnchangedRun()
    guard let bottomRun else { return try paint(rect, firstChildren: children.count, replacing: target) }
    let cached = bottomRun.pixels.surface
    // There is no need to copy cached pixels that a later opaque child will hide.
    let cover: Int? = (bottomRun.count..<children.count).last { !children[$0].opaqueRect.isEmpty }
    let hidden: PixelRect = cover.map { children[$0].opaqueRect } ?? .zero
    rect.forEachPart(outside: cached.rect, target.clear)
    rect.intersection(cached.rect).forEachPart(outside: hidden) { target.copy(ColorRows(cached, at: $0), in: $0) }
    viewport.workspace.statistics.cacheHits += 1
    for index in bottomRun.count..<children.count { try children[index].paint(rect, over: target) }
  }

  private func paint(_ rect: PixelRect, firstChildren count: Int, replacing target: Surface) throws {
    guard let first = (0..<count).first(where: { !children[$0].bounds.isEmpty }) else { return target.clear(rect) }
    try children[first].paint(rect, replacing: target)
    for index in first + 1..<count { try children[index].paint(rect, over: target) }
  }

  private func cacheUnchangedRun() throws {
    let frame: Int = viewport.workspace.frameNumber
    let count: Int = unchangedFrom.firstIndex { $0 > frame } ?? children.count
    guard frame > firstFrame, count > bottomRun?.count ?? 0, !viewport.workspace.isBuildingRun else { return }
    let shown = (0..<count).lazy.filter { !self.children[$0].bounds.isEmpty }
    guard shown.count > 1 || shown.first.flatMap({ children[$0].leaf })?.isWorthCaching != false else { return }
    let area: PixelRect = shown.reduce(.zero) { $0.union(children[$1].bounds) }
    guard !area.isEmpty, viewport.workspace.hasRoom(for: 4 * area.area) else { return }
    let surface: Surface = try viewport.sharedSurface(of: .group((0..<count).map { children[$0].shown }), .color) {
      let surface: Surface = try Surface(.color, rect: area)
      viewport.workspace.isBuildingRun = true
      defer { viewport.workspace.isBuildingRun = false }
      try paint(area, firstChildren: count, replacing: surface)
      return surface
    }
    bottomRun = viewport.workspace.cache(surface).map { (count, $0) }
  }
}
