@_exported import RetroProgressBar

/// How far two pictures may differ and still match.
public struct Tolerance: Hashable, Sendable {
  /// The largest difference in any channel that every pixel may have, in levels of 255.
  public var channelDifference: Int
  /// How many pixels may differ by more than that.
  public var pixelCount: Int

  /// No difference at all.
  public static let exact: Tolerance = Tolerance()

  /// Creates a tolerance.
  public init(channelDifference: Int = 0, pixelCount: Int = 0) {
    self.channelDifference = channelDifference
    self.pixelCount = pixelCount
  }

  package func checked() throws -> Tolerance {
    try Double(channelDifference).checked(in: 0...255, as: "the tolerated channel difference")
    guard pixelCount >= 0 else { throw RetroBarError("the tolerated number of pixels cannot be negative") }
    return self
  }
}

/// The difference between two pictures. Alpha is compared, but the colour of a fully transparent pixel is ignored.
public struct Comparison: Sendable, CustomStringConvertible {
  /// The number of pixels that differ by more than the tolerance's channel difference.
  public private(set) var differingPixelCount: Int = 0
  /// The largest difference in any channel of any pixel.
  public private(set) var largestDifference: Int = 0
  /// The smallest rectangle around the differing pixels.
  public private(set) var differingRect: PixelRect = .zero
  private var worst: (x: Int, y: Int) = (0, 0)
  private let expected: Bitmap
  private let actual: Bitmap
  private let tolerance: Tolerance

  /// Compares two pictures. If their sizes differ, the figures describe the part that they share.
  public init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance = .exact) throws {

    self.expected = expected
    self.actual = actual
    self.tolerance = try tolerance.checked()
    guard expected != actual else { return }
    for y in 0..<min(expected.height, actual.height) {
      for x in 0..<min(expected.width, actual.width) {
        let distance = expected[x, y].distance(to: actual[x, y])
        if distance > largestDifference {
          largestDifference = distance
          worst = (x, y)
        }
        guard distance > tolerance.channelDifference else { continue }
        differingPixelCount += 1
        differingRect = differingRect.union(PixelRect(x: x, y: y, width: 1, height: 1))
      }
    }
  }

  /// Whether the pictures have the same size and are within the tolerance.
  public var matches: Bool { expected.bounds == actual.bounds && differingPixelCount <= tolerance.pixelCount }

  /// How many pixels differ, by how much and where.
  public var description: String {
    guard expected.bounds == actual.bounds else {
      return
        "the size differs: expected \(expected.width) × \(expected.height) pixels, found \(actual.width) × \(actual.height)"
    }
    guard differingPixelCount > 0 else {
      return largestDifference == 0
        ? "the pictures are the same"
        : "the pictures differ by at most \(largestDifference) of 255, within the tolerance"
    }
    func channels(_ pixel: Bitmap.Pixel) -> String { "(\(pixel.red), \(pixel.green), \(pixel.blue), \(pixel.alpha))" }
    let area = differingRect
    return
      "\(differingPixelCount) of \(expected.width * expected.height) pixels differ\(matches ? " (within the tolerance)" : ""), "
      + "by up to \(largestDifference) of 255, in x \(area.x)–\(area.maxX - 1), y \(area.y)–\(area.maxY - 1); "
      + "at (\(worst.x), \(worst.y)) expected \(channels(expected[worst.x, worst.y])), found \(channels(actual[worst.x, worst.y]))"
  }

  /// Returns the expected picture, the difference and the actual picture, from the top down or, if they are tall,
  /// from left to right. In the difference, pixels past the tolerance are red and those within it are yellow.
  public func picture() throws -> Bitmap {
    let width = max(expected.width, actual.width)
    let height = max(expected.height, actual.height)
    let difference = try difference()
    let step = width >= height ? (x: 0, y: height + 4) : (x: width + 4, y: 0)
    var picture = try Bitmap(width: width + 2 * step.x, height: height + 2 * step.y)
    for (index, panel) in [expected, difference, actual].enumerated() {
      picture.paste(panel, x: index * step.x, y: index * step.y)
    }
    return picture
  }

  func difference() throws -> Bitmap {
    var difference = try Bitmap(width: max(expected.width, actual.width), height: max(expected.height, actual.height))
    for y in 0..<difference.height {
      for x in 0..<difference.width { difference[x, y] = mark(x: x, y: y) }
    }
    return difference
  }

  private func mark(x: Int, y: Int) -> Bitmap.Pixel {
    let isShared = x < min(expected.width, actual.width) && y < min(expected.height, actual.height)
    let distance = isShared ? expected[x, y].distance(to: actual[x, y]) : 256
    if distance > 0 { return Bitmap.Pixel(red: 255, green: distance > tolerance.channelDifference ? 0 : 200, blue: 0) }
    // Matching pixels are drawn in faint grey, to give the marked pixels context.
    let pixel = expected[x, y]
    let darkness = (765 - Int(pixel.red) - Int(pixel.green) - Int(pixel.blue)) * Int(pixel.alpha) / (3 * 255)
    let grey = UInt8(250 - darkness / 4)
    return Bitmap.Pixel(red: grey, green: grey, blue: grey)
  }
}
