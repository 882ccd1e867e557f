import RetroLayers

/// A cache of finished surfaces that a compositor shares with its clones, so that each surface is stored once.
///
/// The cache holds only weak references.
final class SharedPixels: Sendable {
  /// All that a surface's bytes depend on.
  private struct Key: Hashable {
    let drawing: Drawing
    let format: Surface.Format
    let clip: PixelRect
    let scales: SIMD2<Double>
    let smoothing: [Bool]
  }

  /// A surface is never written to after it enters the cache, so sharing it between threads is safe.
  private struct Entry: @unchecked Sendable {
    weak var surface: Surface?
  }

  private let known: Locked<(entries: [Key: Entry], purgeAt: Int)> = Locked(([:], 64))

  /// Returns the surface that a clone has already made for `drawing`, or else calls `make` and records the result.
  func surface(of drawing: Drawing, _ format: Surface.Format, in viewport: Viewport, else make: () throws -> Surface)
    rethrows -> Surface
  {
    let key: Key = Key(
      drawing: drawing, format: format, clip: viewport.clip, scales: SIMD2(viewport.scale, viewport.frame.scale),
      smoothing: [viewport.isAntialiased, viewport.frame.isAntialiased])
    if let surface = known.withLock({ $0.entries[key] })?.surface { return surface }
    let surface: Surface = try make()
    let entry: Entry = Entry(surface: surface)
    known.withLock { known in
      known.entries[key] = entry
      guard known.entries.count >= known.purgeAt else { return }
      known.entries = known.entries.filter { $0.value.surface != nil }
      known.purgeAt = 2 * known.entries.count + 64
    }
    return surface
  }
}

extension Viewport {
  /// Returns a surface that must not be modified. The shared cache is searched only if the compositor has clones.
  func sharedSurface(of drawing: @autoclosure () -> Drawing, _ format: Surface.Format, else make: () throws -> Surface)
    rethrows -> Surface
  {
    try workspace.shared?.surface(of: drawing(), format, in: self, else: make) ?? make()
  }
}
