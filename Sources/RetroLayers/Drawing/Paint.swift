import RetroImages

/// What a shape is filled with.
public struct Paint: Hashable, Sendable {
  package enum Source: Hashable, Sendable {
    case color(Color)
    case gradient(Gradient)
    indirect case image(ImagePaint)
  }

  package let source: Source

  package init(source: Source) {
    self.source = source
  }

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
    gradient(colors, locations: locations, along: .linear(start, end), repeats: repeats)
  }

  /// Colours that blend from the middle of `rect` out to the ellipse that fits in it. Beyond that the last carries on.
  public static func radialGradient(_ colors: [Color], locations: [Double] = [], in rect: Rect) -> Paint {
    let matrix = AffineMatrix(
      origin: rect.center, u: Point(x: rect.width / 2, y: 0), v: Point(x: 0, y: rect.height / 2))
    return gradient(colors, locations: locations, along: .radial(matrix))
  }

  /// Colours that blend round `center`, from `start` through `span` degrees clockwise from the top.
  ///
  /// With `smoothsSeam`, the edge where a full turn's last colour meets its first is antialiased.
  public static func conicGradient(
    _ colors: [Color], locations: [Double] = [], center: Point, start: Double = 0, span: Double = 360,
    smoothsSeam: Bool = true
  ) -> Paint {
    let matrix: AffineMatrix = AffineMatrix(
      origin: center, u: Point(bearing: start), v: Point(bearing: start + (span < 0 ? -90 : 90)))
    let fraction: Double = min(abs(span) / 360, 1)
    return gradient(
      colors, locations: locations, along: .conic(matrix, fraction: fraction, endsMeet: smoothsSeam && fraction == 1))
  }

  /// An image stretched over `rect`. It mirrors and turns with the shape that it fills.
  ///
  /// - Parameters:
  ///   - source: The image.
  ///   - rect: Where it lies.
  ///   - repeats: Whether it starts again beyond `rect`, instead of its edge pixels carrying on.
  ///   - isSmooth: Whether its pixels are blended. Otherwise they keep hard edges.
  public static func image(_ source: ImageSource, in rect: Rect, repeats: Bool = false, isSmooth: Bool = true) -> Paint
  {
    let whole = source.bounds
    let matrix = AffineMatrix(
      origin: Point(x: rect.x, y: rect.y), u: Point(x: rect.width / Double(whole.width), y: 0),
      v: Point(x: 0, y: rect.height / Double(whole.height)))
    let tile = ImagePaint.Tile(source: source, crop: whole, repeatsAcross: repeats, repeatsDown: repeats)
    return Paint(source: .image(ImagePaint(tile: tile, matrix: matrix, isSmooth: isSmooth)))
  }

  static func gradient(_ colors: [Color], locations: [Double], along geometry: Gradient.Geometry, repeats: Bool = false)
    -> Paint
  {
    if colors.count == 1, locations.count <= 1 { return .color(colors[0]) }
    return Paint(
      source: .gradient(Gradient(colors: colors, locations: locations, geometry: geometry, repeats: repeats)))
  }

  static func topToBottom(_ colors: [Color], in rect: Rect) -> Paint {
    .gradient(colors, from: Point(x: 0, y: rect.y), to: Point(x: 0, y: rect.maxY))
  }
}

package struct ImagePaint: Hashable, Sendable {
  /// The part of an image that is sampled. Pixels outside the crop never contribute.
  package struct Tile: Hashable, Sendable {
    package let source: ImageSource
    package let crop: PixelRect
    package var repeatsAcross: Bool = false
    package var repeatsDown: Bool = false
    /// The colour that the pixels are multiplied by.
    package var tint: Color = .white
    /// For an SVG, the width and the height in pixels at which the crop is drawn.
    package var drawnSize: SIMD2<Int>?
  }

  package let tile: Tile
  /// The map from the tile's pixels to the drawing's coordinates.
  package var matrix: AffineMatrix
  package let isSmooth: Bool
  /// Set when a single copy of the image is fitted to the shape. The image's own rectangle is then filled, which
  /// affects how its edges are rounded to pixels.
  package var fit: ImageFit?
}

package struct Gradient: Hashable, Sendable {
  /// Where locations 0 and 1 lie.
  package enum Geometry: Hashable, Sendable {
    case linear(Point, Point)
    /// The gradient runs from the origin to the unit circle, in the matrix's coordinates.
    indirect case radial(AffineMatrix)
    /// The gradient turns from the matrix's `u` towards its `v`, through `fraction` of a turn. With `endsMeet`, the
    /// seam between its ends is antialiased.
    indirect case conic(AffineMatrix, fraction: Double, endsMeet: Bool)
  }

  package let colors: [Color]
  package let locations: [Double]
  package var geometry: Geometry
  package let repeats: Bool

  /// The stops, for interpolation with straight alpha. A clear stop is doubled, so that each side fades in its own hue.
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
