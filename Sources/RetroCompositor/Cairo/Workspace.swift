import RetroLayers

/// What the nodes of one compositor share: scratch surfaces, fonts, images and a budget for what they keep.
final class Workspace {
  /// A surface that counts against the budget for as long as a node holds it.
  final class Kept {
    let surface: Surface
    private let ledger: Ledger

    fileprivate init(_ surface: Surface, ledger: Ledger) {
      self.surface = surface
      self.ledger = ledger
      ledger.bytes += surface.byteCount
    }

    deinit { ledger.bytes -= surface.byteCount }
  }

  fileprivate final class Ledger {
    var bytes: Int = 0
  }

  let budget: Int
  let fonts: FontBook = FontBook()
  var statistics: Compositor.Statistics = Compositor.Statistics()
  /// Set while a group paints a run to keep, so that the groups inside it do not keep the same pixels again.
  var isBuildingRun: Bool = false
  private let ledger: Ledger = Ledger()
  private var spareColor: [Surface] = []
  private var spareAlpha: [Surface] = []
  private var images: [ImageSource: Surface] = [:]

  init(budget: Int) {
    self.budget = budget
  }

  var keptBytes: Int { ledger.bytes }

  func hasRoom(for bytes: Int) -> Bool { ledger.bytes + bytes <= budget }

  /// Returns nil when the budget is spent; the node then makes the surface again each time.
  func keep(_ surface: Surface) -> Kept? {
    hasRoom(for: surface.byteCount) ? Kept(surface, ledger: ledger) : nil
  }

  /// Lends a surface with undefined pixels that covers `rect`.
  func withScratch(_ format: Surface.Format, covering rect: PixelRect, _ body: (Surface) throws -> Void) throws {
    let spare = format == .color ? spareColor.popLast() : spareAlpha.popLast()
    let surface: Surface
    if let spare, spare.rect.width >= rect.width, spare.rect.height >= rect.height {
      surface = spare
    } else {
      // Room to spare, because a fill asks for a little more each frame.
      let width = max(min((rect.width + 127) & ~127, Limits.side), spare?.rect.width ?? 0)
      surface = try Surface(
        format, rect: PixelRect(x: 0, y: 0, width: width, height: max(rect.height, spare?.rect.height ?? 0)))
    }
    surface.move(to: rect)
    try body(surface)
    if format == .color { spareColor.append(surface) } else { spareAlpha.append(surface) }
  }

  func dropScratch() {
    (spareColor, spareAlpha) = ([], [])
  }

  /// The decoded image. The newest is always remembered, and earlier ones while they fit the budget.
  func image(_ source: ImageSource) throws -> Surface {
    if let known = images[source] { return known }
    let bitmap = try reportingErrors(in: source.path.quoted) { try Bitmap(png: source.png) }
    let surface = try Surface(.color, rect: bitmap.bounds)
    bitmap.withWords { words in
      for y in 0..<bitmap.height {
        let row = surface.words(x: 0, y: y)
        for x in 0..<bitmap.width {
          let pixel = words[y * bitmap.width + x]
          func scaled(_ shift: UInt32) -> UInt32 { ((pixel >> shift & 255) * (pixel >> 24) + 127) / 255 }
          row[x] = pixel & 0xFF00_0000 | scaled(0) << 16 | scaled(8) << 8 | scaled(16)
        }
      }
    }
    if images.values.reduce(surface.byteCount, { $0 + $1.byteCount }) > budget { images = [:] }
    images[source] = surface
    return surface
  }
}
