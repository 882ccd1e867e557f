extension Scene {
  /// What is known of a scene's document that its keys no longer show.
  struct Origin: Sendable {
    /// Every file that the document names, even one whose key has since been replaced.
    var files: [String] = []
    /// The documents that it has as its theme, and as that one's.
    var themeFiles: [String] = []
    /// What reading found odd, but not wrong.
    var warnings: [String] = []

    /// A live bar can take the same update in every frame, so nothing is kept twice, and only the newest warnings.
    mutating func add(_ other: Origin) {
      files = Set(files + other.files).sorted()
      warnings = (warnings.filter { !other.warnings.contains($0) } + other.warnings).suffix(Limits.warnings)
    }
  }

  static let ditherWithoutPalette: String =
    "this mixes the colours of a palette, and the scene has none; add a \"palette\""

  /// Takes back the warning of a `dither` without a palette, once that is no longer so.
  package mutating func reconsiderDither() {
    if palette != nil || !dithers { origin.warnings.removeAll { $0.hasSuffix(Self.ditherWithoutPalette) } }
  }
}
