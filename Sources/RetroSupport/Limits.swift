/// The sizes past which work is refused. The manual's Limits page lists them.
package enum Limits {
  package static let side: Int = 32_767
  package static let frameSide: Int = 8192
  package static let pageSide: Int = 16_384
  package static let frames: Int = 1_000_000
  package static let framesPerSecond: Double = 1000
  package static let documentBytes: Int = 4 << 20
  package static let imageFileBytes: Int = 2 << 30
  package static let svgFileBytes: Int = 16 << 20
  /// The most pixels that one SVG is drawn with.
  package static let svgPixels: Int = 1 << 24
  package static let fontFileBytes: Int = 64 << 20
  package static let layers: Int = 1000
  package static let depth: Int = 32
  package static let blur: Double = 1000
  package static let stops: Int = 1000
  package static let nestedShadows: Int = 4
  package static let namedValues: Int = 32
  package static let states: Int = 64
  /// Blocks in a tile, or segments in an arc.
  package static let pieces: Int = 1000
  package static let pathSegments: Int = 100_000
  /// The segments of one path that may cross one horizontal line. Cairo's time grows with the square of this.
  package static let pathCrossings: Int = 16_000
  package static let pathCoordinate: Double = 1e9
  package static let copies: Int = 1000
  /// The number of layers once all copies are counted.
  package static let copiedLayers: Int = 10_000
  package static let themeFiles: Int = 8
  package static let zoom: Int = 64
  package static let paletteColors: Int = 256
  package static let scenesInSheet: Int = 1000
  /// The steps that one layer of a rig may take along one input, and the pictures for all its inputs combined.
  package static let rigSteps: Int = 8192
  package static let rigPictures: Int = 100_000
  /// The pixels that a rig stores for one layer, and the pixels that may be rendered while sampling that layer.
  package static let rigPixels: Int = 1 << 26
  package static let rigEffort: Double = 3e10
  package static let rigGlyphs: Int = 10_000
  /// The texts that one label of a rig may show by itself.
  package static let rigTexts: Int = 100_001
  package static let rigFramePixels: Int = 1 << 25
  /// The length in pixels up to which a rig can be resized.
  package static let rigLength: Int = 8192
  package static let scenesInPreview: Int = 32
  /// Limits on a request to the editor: the bytes of its request line and headers, the bytes of its body, and the
  /// seconds allowed for receiving the request or sending the response.
  package static let requestHeadBytes: Int = 32 << 10
  package static let requestBodyBytes: Int = 4 * documentBytes
  package static let requestSeconds: Int = 10
  package static let connections: Int = 64
  package static let downloadBytes: Int = 256 << 20
  /// The warnings that reading one document gives.
  package static let warnings: Int = 20
  package static let pins: Int = 100
  /// The pixels that all the layers of one frame cover together: 32 layers of the largest frame.
  package static let paintedPixels: Double = 2_200_000_000
  package static let labelLength: Int = 1000
  package static let fontPixels: Double = 4096
  /// Cairo's coordinates wrap at about 8.4 million pixels.
  package static let coordinate: Double = 4_000_000
  package static let lengths: ClosedRange<Double> = 0...1_000_000
  package static let offsets: ClosedRange<Double> = -1_000_000...1_000_000
  package static let skewAngles: ClosedRange<Double> = -85...85
  package static let counts: ClosedRange<Double> = -1e12...1e12
  package static let delays: ClosedRange<Double> = 0...3600
  package static let times: ClosedRange<Double> = -1e12...1e12
  package static let durations: ClosedRange<Double> = 0...1e9
  package static let periods: ClosedRange<Double> = 0.001...1e9

  /// Refuses a picture with a side past Cairo's limit, or with more pixels than a square of `squareSide`.
  package static func checkPicture(
    _ subject: @autoclosure () -> String, width: Double, height: Double, squareSide: Int, advice: String
  ) throws {
    guard max(width, height) > Double(side) || width * height > Double(squareSide * squareSide) else { return }
    throw RetroBarError(
      "\(subject()) of \(width.plain) × \(height.plain) pixels is past the limit of \(side) a side and "
        + "\(squareSide) × \(squareSide) in all; \(advice)")
  }
}

extension Double {
  /// Returns the number if it is in `range`, which NaN never is.
  @discardableResult @inlinable
  package func checked(in range: ClosedRange<Double>, as name: @autoclosure () -> String) throws -> Double {
    guard range.contains(self) else { throw refusal(outside: range, as: name()) }
    return self
  }

  @usableFromInline package func refusal(outside range: ClosedRange<Double>, as name: String) -> RetroBarError {
    RetroBarError("\(name) must be from \(range.lowerBound.plain) to \(range.upperBound.plain), not \(plain)")
  }

  /// The number as a bar's value: clamped to 0 … 1, and never NaN or infinite.
  package func asProgress() throws -> Double {
    guard isFinite else { throw RetroBarError("the value must be a number from 0 to 1, not \(plain)") }
    return clamped(to: 0...1)
  }
}

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}
