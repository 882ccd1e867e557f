extension Scene {
  /// Information about a scene's document that cannot be recovered from the scene's properties.
  struct Origin: Sendable {
    /// Every file that the document names, even one whose key has since been replaced.
    var files: [String] = []
    /// The documents that were read as themes, directly or through another theme.
    var themeFiles: [String] = []
    /// The warnings from reading the document.
    var warnings: [String] = []

    /// Merges in the origin of an update. A live bar may apply the same update in every frame, so duplicates are
    /// dropped and only the newest warnings are kept.
    mutating func add(_ other: Origin) {
      files = Set(files + other.files).sorted()
      warnings = (warnings.filter { !other.warnings.contains($0) } + other.warnings).suffix(Limits.warnings)
    }
  }

  static let ditherWithoutPalette: String =
    "this mixes the colours of a palette, and the scene has none; add a \"palette\""

  /// Removes the warning about `dither` without a palette if the warning no longer applies.
  package mutating func removeStaleDitherWarning() {
    if palette != nil || !dithers { origin.warnings.removeAll { $0.hasSuffix(Self.ditherWithoutPalette) } }
  }
}
