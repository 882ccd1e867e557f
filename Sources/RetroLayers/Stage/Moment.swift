/// All that a frame depends on besides its scene.
package struct Moment: Hashable, Sendable {
  package var value: Double
  package var time: Double
  /// By their folded names. Those that are left out are as the scene starts them.
  package var named: [String: Double]

  package init(value: Double, time: Double, named: [String: Double] = [:]) {
    self.value = value
    self.time = time
    self.named = named
  }
}
