/// A layer's colour: a fixed one, or one of the bar's own, so that recolouring the bar recolours the layer.
public struct LayerColor: Hashable, Sendable {
  enum Base: Hashable {
    case fixed(Color)
    case progress
    case track
  }

  var base: Base
  var lighten: Double = 0
  var darken: Double = 0
  var opacity: Double = 1

  /// The bar's fill colour.
  public static let progress: LayerColor = LayerColor(base: .progress)
  /// The bar's track colour.
  public static let track: LayerColor = LayerColor(base: .track)

  /// A colour that does not follow the bar's.
  public static func fixed(_ color: Color) -> LayerColor {
    LayerColor(base: .fixed(color))
  }

  /// Returns the same base colour lightened, then darkened, then faded. This replaces any earlier adjustment.
  public func adjusted(lighten: Double = 0, darken: Double = 0, opacity: Double = 1) -> LayerColor {
    LayerColor(base: base, lighten: lighten, darken: darken, opacity: opacity)
  }

  /// Returns the colour with its alpha multiplied by `factor`.
  public func opacity(_ factor: Double) -> LayerColor {
    guard case .fixed(let color) = base else {
      return adjusted(lighten: lighten, darken: darken, opacity: opacity * factor)
    }
    return LayerColor.fixed(color.withOpacity(factor)).adjusted(lighten: lighten, darken: darken, opacity: opacity)
  }

  /// Returns the colour to draw with.
  public func resolved(in context: LayerContext) -> Color {
    resolved(among: context.colors)
  }

  func resolved(among colors: BarColors) -> Color {
    let color: Color =
      switch base {
      case .fixed(let color): color
      case .progress: colors.progress
      case .track: colors.track
      }
    return color.lightened(by: lighten).darkened(by: darken).withOpacity(opacity)
  }
}
