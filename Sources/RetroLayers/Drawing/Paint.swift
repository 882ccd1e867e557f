/// What a shape is filled with.
public struct Paint: Hashable, Sendable {
  package enum Source: Hashable, Sendable {
    case color(Color)
    case gradient(LinearGradient)
  }

  package let source: Source

  /// One colour.
  public static func color(_ color: Color) -> Paint {
    Paint(source: .color(color))
  }

  /// Colours that blend along the line from `start` to `end`.
  ///
  /// A fade to a clear colour keeps the hue of the stop beside it.
  ///
  /// - Parameters:
  ///   - colors: The colours, from the start of the line to its end.
  ///   - locations: Where each colour lies, rising from 0 to 1. Without them the colours are evenly spaced.
  ///   - start: Where location 0 lies.
  ///   - end: Where location 1 lies.
  ///   - repeats: Whether the colours start again beyond the line, instead of the end colours carrying on.
  public static func gradient(
    _ colors: [Color], locations: [Double] = [], from start: Point, to end: Point, repeats: Bool = false
  ) -> Paint {
    if colors.count == 1, locations.count <= 1 { return .color(colors[0]) }
    return Paint(
      source: .gradient(LinearGradient(colors: colors, locations: locations, start: start, end: end, repeats: repeats)))
  }

  static func topToBottom(_ colors: [Color], in rect: Rect) -> Paint {
    .gradient(colors, from: Point(x: 0, y: rect.y), to: Point(x: 0, y: rect.maxY))
  }
}

package struct LinearGradient: Hashable, Sendable {
  package let colors: [Color]
  package let locations: [Double]
  package var start: Point
  package var end: Point
  package let repeats: Bool

  /// The stops to interpolate as straight colour. A clear one is doubled, so that each side fades in its own hue.
  package var stops: [(location: Double, color: Color)] {
    var stops: [(location: Double, color: Color)] = []
    stops.reserveCapacity(colors.count + 2)
    for (index, color) in colors.enumerated() {
      let location = locations.isEmpty ? Double(index) / Double(colors.count - 1) : locations[index]
      if color.alpha > 0 {
        stops.append((location, color))
      } else {
        if index > 0 { stops.append((location, colors[index - 1].withOpacity(0))) }
        if index + 1 < colors.count { stops.append((location, colors[index + 1].withOpacity(0))) }
      }
    }
    return stops
  }

  static func validateStops(count: Int, locations: [Double]) throws {
    guard (1...Limits.stops).contains(count) else {
      throw RetroBarError("a gradient needs from 1 to \(Limits.stops) colours, not \(count)")
    }
    guard locations.isEmpty || locations.count == count else {
      throw RetroBarError("\(count) colours have \(locations.count) locations; give one for each colour, or none")
    }
    var previous = 0.0
    for location in locations {
      previous = try location.checked(in: previous...1, as: "locations must rise, so the next one")
    }
  }
}
