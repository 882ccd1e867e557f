import RetroProgressBar

/// How scenes become a rig.
package struct BakingOptions: Sendable {
  let framesPerSecond: Double
  /// What named labels get besides the digits and their own texts.
  let glyphs: String
  let renderer: Renderer
  let jobs: Int
  package var recolors: Bool = false
  package var includesMarquee: Bool = true
  package var allowsInexact: Bool = false
  /// Is called from any thread before a picture is rendered. Once it has thrown, it must keep throwing.
  package var checkCancellation: @Sendable () throws -> Void = {}

  package init(framesPerSecond: Double, glyphs: String, renderer: Renderer, jobs: Int) throws {
    try framesPerSecond.checked(in: 0.001...Limits.framesPerSecond, as: Setting.framesPerSecond)
    guard jobs >= 1 else { throw RetroBarError("the number of jobs must be at least 1, not \(jobs)") }
    guard glyphs.unicodeScalars.count <= Limits.rigGlyphs else {
      throw RetroBarError("the glyphs are past a rig's limit of \(Limits.rigGlyphs) characters; list fewer")
    }
    if let scalar = glyphs.unicodeScalars.first(where: \.needsShaping) {
      throw RetroBarError(
        "a player sets glyphs one by one from left to right, which is wrong for the script of \(scalar.title); "
          + "put the words in the label's own text, or draw them with the engine at the label's frame")
    }
    self.framesPerSecond = framesPerSecond
    self.glyphs = glyphs
    self.renderer = renderer
    self.jobs = jobs
  }

  /// The pictures that a sampled motion with this period is cut into.
  func phaseCount(of period: Double) -> Int { Int((period * framesPerSecond).rounded().clamped(to: 1...1e15)) }
}

extension Setting {
  static var framesPerSecond: String { named("framesPerSecond", flag: "--fps") }
  static var recolor: String { named("recolors", flag: "--recolor") }
  static var marquee: String { named("includesMarquee = false", flag: "--no-marquee") }
  static var inexact: String { named("allowsInexact", flag: "--inexact") }
}
