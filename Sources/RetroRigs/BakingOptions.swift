import RetroProgressBar

/// How scenes become a rig.
package struct BakingOptions: Sendable {
  let framesPerSecond: Double
  /// What named labels get besides the digits and their own texts.
  let glyphs: String
  let renderer: Renderer
  let jobs: Int

  package init(framesPerSecond: Double, glyphs: String, renderer: Renderer, jobs: Int) throws {
    try framesPerSecond.checked(in: 0.001...Limits.framesPerSecond, as: Setting.framesPerSecond)
    guard jobs >= 1 else { throw RetroBarError("the number of jobs must be at least 1, not \(jobs)") }
    guard glyphs.unicodeScalars.count <= Limits.rigGlyphs else {
      throw RetroBarError("the glyphs are past a rig's limit of \(Limits.rigGlyphs) characters; list fewer")
    }
    self.framesPerSecond = framesPerSecond
    self.glyphs = glyphs
    self.renderer = renderer
    self.jobs = jobs
  }
}

extension Setting {
  static var framesPerSecond: String { named("framesPerSecond", flag: "--fps") }
}
