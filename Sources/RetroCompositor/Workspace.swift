import RetroLayers

/// The resources that one compositor's nodes share: scratch surfaces, text layouts, images and the cache budget.
final class Workspace {
  /// A surface that counts against the budget for as long as a node holds it.
  final class CachedSurface {
    let surface: Surface
    private let ledger: Ledger

    fileprivate init(_ surface: Surface, ledger: Ledger) {
      self.surface = surface
      self.ledger = ledger
      ledger.bytes += surface.byteCount
    }

    deinit { ledger.bytes -= surface.byteCount }
  }

  struct TextKey: Hashable {
    let run: TextRun
    let scale: Double
    let bounds: PixelRect
    let isAntialiased: Bool

    /// Hashes only some fields. The others are slow to hash, and rarely the only difference between two keys.
    func hash(into hasher: inout Hasher) {
      hasher.combine(run.string)
      hasher.combine(bounds.x &+ bounds.y << 16)
    }
  }

  fileprivate final class Ledger {
    var bytes: Int = 0
  }

  let budget: Int
  let rasterizer: any Rasterizer = NodeRasterizer()
  /// Set once the compositor has a clone, or is one.
  var shared: SharedPixels?
  var statistics: Compositor.Statistics = Compositor.Statistics()
  /// The number of drawings shown so far.
  var frameNumber: Int = 0
  /// Set while a group paints a run for its cache, so that the nodes inside it do not cache the same pixels again.
  var isBuildingRun: Bool = false
  /// Recently rasterised text, cached because a counter returns to the same numbers.
  private(set) var rasterizedTexts: BoundedCache<TextKey, CachedSurface> = BoundedCache()
  /// The byte limit for each of the two text caches. It scales with the frame, so that many small bars use little
  /// memory.
  private var textBudget: Int = 8 << 10
  private let ledger: Ledger = Ledger()
  private var spareColor: [Surface] = []
  private var spareAlpha: [Surface] = []
  private var recentMasks: RecentMasks = RecentMasks()
  private var tiles: [ImagePaint.Tile: Surface] = [:]
  private var layouts: BoundedCache<TextLayout.Key, TextLayout> = BoundedCache()

  init(budget: Int) {
    self.budget = budget
  }

  var cachedBytes: Int { ledger.bytes }

  func hasRoom(for bytes: Int) -> Bool { ledger.bytes + bytes <= budget }

  /// Charges a surface to the cache budget. Returns nil if it does not fit; the node then remakes the surface each
  /// time.
  func cache(_ surface: Surface) -> CachedSurface? {
    hasRoom(for: surface.byteCount) ? CachedSurface(surface, ledger: ledger) : nil
  }

  /// Calls `body` with a scratch surface that covers `rect`. The surface's pixels are undefined.
  func withScratch(_ format: Surface.Format, covering rect: PixelRect, _ body: (Surface) throws -> Void) throws {
    let spare = format == .color ? spareColor.popLast() : spareAlpha.popLast()
    let surface: Surface
    if let spare, spare.rect.width >= rect.width, spare.rect.height >= rect.height {
      surface = spare
    } else {
      // The width is rounded up, because a growing fill asks for a little more in each frame.
      let width = max(min((rect.width + 63) & ~63, Limits.side), spare?.rect.width ?? 0)
      surface = try Surface(
        format, rect: PixelRect(x: 0, y: 0, width: width, height: max(rect.height, spare?.rect.height ?? 0)))
    }
    surface.move(to: rect)
    try body(surface)
    if format == .color { spareColor.append(surface) } else { spareAlpha.append(surface) }
  }

  /// Prepares for frames of another size.
  func resize(to bounds: PixelRect) {
    spareColor = []
    spareAlpha = []
    rasterizedTexts = BoundedCache()
    textBudget = (bounds.area / 3).clamped(to: 8 << 10...4 << 20)
  }

  /// Calls `body` with a mask of the box outline's coverage. The mask holds at least `part`, which lies within `piece`.
  func withMask(of box: BoxOutline, in piece: PixelRect, needing part: PixelRect, _ body: (Surface) throws -> Void)
    throws
  {
    guard piece.width == 1 || piece.height == 1 || piece.area > RecentMasks.pixelLimit else {
      let mask = try recentMasks.mask(of: box, in: piece)
      // An outer caller may be using the same cached mask at another position, so the position is restored afterwards.
      let place = mask.rect
      mask.move(to: piece)
      defer { mask.move(to: place) }
      return try body(mask)
    }
    try withScratch(.alpha, covering: part) { mask in
      box.write(part, to: mask)
      try body(mask)
    }
  }

  func remember(_ rasterized: CachedSurface, as key: TextKey) {
    rasterizedTexts.insert(rasterized, for: key, cost: rasterized.surface.byteCount + 1024, limit: textBudget)
  }

  func layout(for key: TextLayout.Key) throws -> TextLayout {
    if let known = layouts[key] { return known }
    let layout = try TextLayout(key)
    layouts.insert(layout, for: key, cost: layout.byteCount, limit: textBudget)
    return layout
  }

  /// Returns a tile's surface. The newest tile is always cached, and earlier ones while their images fit in 256 MiB.
  func surface(for tile: ImagePaint.Tile) throws -> Surface {
    if let known = tiles[tile] { return known }
    let surface = try Surface.holding(tile)
    let images = Set(tiles.keys.map(\.source) + [tile.source])
    let copied = tiles.reduce(0) { $0 + ($1.key.tint == .white && $1.key.drawnSize == nil ? 0 : $1.value.rect.area) }
    if tiles.count >= 1024 || images.reduce(copied, { $0 + $1.bounds.area }) > 64 << 20 { tiles = [:] }
    tiles[tile] = surface
    return surface
  }
}
