/// Collects layers that are listed one under the other.
@resultBuilder
public enum LayerBuilder {
  /// Wraps content in a layer, unless it already is one.
  public static func buildExpression(_ content: any ProgressAnimatable) -> [Layer] { [content.asLayer] }
  /// Takes a list of layers as it is.
  public static func buildExpression(_ layers: [Layer]) -> [Layer] { layers }
  /// Joins the lines of a block.
  public static func buildBlock(_ lines: [Layer]...) -> [Layer] { lines.flatMap { $0 } }
  /// Allows `if`.
  public static func buildOptional(_ layers: [Layer]?) -> [Layer] { layers ?? [] }
  /// Allows `if` with `else`.
  public static func buildEither(first layers: [Layer]) -> [Layer] { layers }
  /// Allows `else`.
  public static func buildEither(second layers: [Layer]) -> [Layer] { layers }
  /// Allows `for`.
  public static func buildArray(_ passes: [[Layer]]) -> [Layer] { passes.flatMap { $0 } }
}

extension ProgressAnimatable {
  var asLayer: Layer { self as? Layer ?? Layer(self) }
}
