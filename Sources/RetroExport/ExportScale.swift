import RetroProgressBar

/// One of the scales that a sheet or a rig is written at.
struct ExportScale {
  /// Nil for each scene's own.
  private let factor: Double?
  /// What the names of its files end in, such as `@2x`.
  let tag: String

  static func list(_ factors: [Double]) throws -> [ExportScale] {
    guard Set(factors).count == factors.count else { throw RetroBarError("a scale is listed twice; list each once") }
    guard factors.count > 1 else { return [ExportScale(factor: factors.first, tag: "")] }
    return factors.map { ExportScale(factor: $0, tag: $0 == 1 ? "" : "@\($0.plain)x") }
  }

  func apply(to scene: inout Scene) { scene.scale = factor ?? scene.scale }
}
