extension Double {
  func mixed(with other: Double, by fraction: Double) -> Double {
    fraction == 1 ? other : self + (other - self) * fraction
  }
}

extension Color {
  /// Interpolates with premultiplied alpha, so that a fade to clear does not turn grey. `fraction` may
  /// lie outside 0 … 1.
  func mixed(with other: Color, by fraction: Double) -> Color {
    guard fraction != 1 else { return other }
    let alpha = alpha.mixed(with: other.alpha, by: fraction)
    func channel(_ mine: Double, _ theirs: Double) -> Double {
      alpha > 0 ? ((mine * self.alpha).mixed(with: theirs * other.alpha, by: fraction) / alpha).clamped(to: 0...1) : 0
    }
    return Color(
      red: channel(red, other.red), green: channel(green, other.green), blue: channel(blue, other.blue),
      alpha: alpha.clamped(to: 0...1))
  }
}

extension LayerColor {
  func mixed(with other: LayerColor, by fraction: Double, among colors: BarColors) -> LayerColor {
    .fixed(resolved(among: colors).mixed(with: other.resolved(among: colors), by: fraction))
  }
}
