import RetroImages

/// A picture in the frame: scaled, sliced or repeated. Unless it ``turns``, it stays upright in every direction.
public struct ImageLayer: LayerKind, ModifiableLayer {
  /// The image.
  public var source: ImageSource?
  /// How it is scaled to a frame of another shape.
  public var fit: ImageFit = .stretch
  /// Whether its pixels are blended when it is scaled. Turn this off for pixel art.
  public var isSmooth: Bool = true
  /// The part of the file that is used, in its pixels.
  public var crop: Rect?
  /// The number of image pixels per point, for slices and repeats.
  public var imageScale: Double = 1
  /// The nine-slice insets, in the file's pixels. The corners keep their size, and are cropped if the
  /// frame is too small.
  ///
  /// If neither this nor ``crop`` is set, the marks of an Android `.9.png` file define the slices.
  public var slice: Insets?
  /// Whether the image, or the edges and the middle of its slices, repeat from the top left instead of stretching.
  public var repeats: Bool = false
  /// The seconds in which a repeating image moves on by its own width, or nil to stand still.
  public var period: Double?
  /// Whether it mirrors and turns with the bar's direction.
  public var turns: Bool = false
  /// The colour that the image is multiplied by, so that one grey image can serve bars of any colour.
  public var tint: LayerColor = .fixed(.white)
  /// Whether its ``period`` moves it across the bar, and not along it.
  public var scrollsAcross: Bool = false

  public static let kind: String = "image"
  public static let summary: String = "A picture in the frame: scaled, sliced or repeated."
  public static var properties: [Property<Self>] { table }
  nonisolated(unsafe) private static let table: [Property<Self>] = [
    Property("path", \.source, "The PNG, SVG, JPEG or WebP file, relative to the document."),
    Property("fit", \.fit, "How the image is scaled to a frame of another shape."),
    Property("smooth", \.isSmooth, "Blend the image's pixels when it is scaled. Turn this off for pixel art."),
    Property(
      "crop", \.crop, codec: Codec.crop.optional, "The part of the file: [x, y, width, height] in its pixels."),
    Property("imageScale", \.imageScale, in: 0.001...1000, "The file's pixels in a point, for slices and repeats."),
    Property(
      "slice", \.slice, in: 0...Double(Limits.side),
      "The edges whose corners keep their size: one number, or [top, right, bottom, left] in the file's pixels."),
    Property("repeats", \.repeats, "Repeat from the top left, in place of stretching."),
    Property(
      "period", \.period, in: Limits.periods,
      "The seconds in which a repeating image moves on by its own width."
    ).fixed,
    Property("turns", \.turns, "Mirror and turn with the bar's direction."),
    Property("tint", \.tint, "What the image's colours are multiplied by."),
    Property(
      "scrolls", \.scrollsAcross, names: ["along": false, "across": true],
      "The way in which its period moves it: along the bar, or across it."),
  ]

  public init() {}

  /// Creates a layer that shows `source`.
  public init(_ source: ImageSource, fit: ImageFit = .stretch) {
    self.source = source
    self.fit = fit
  }

  /// Reads a picture, and creates a layer that shows it with these keys.
  public init(
    contentsOfFile path: String, fit: ImageFit = .stretch, crop: Rect? = nil, slice: Insets? = nil,
    imageScale: Double = 1, isSmooth: Bool = true, repeats: Bool = false, period: Double? = nil,
    scrollsAcross: Bool = false, turns: Bool = false, tint: LayerColor = .white
  ) throws {
    self.init(try ImageSource(contentsOfFile: path), fit: fit)
    self.crop = crop
    self.slice = slice
    self.imageScale = imageScale
    self.isSmooth = isSmooth
    self.repeats = repeats
    self.period = period
    self.scrollsAcross = scrollsAcross
    self.turns = turns
    self.tint = tint
  }

  public func validate() throws {
    let (source, part) = try sourceAndPart()
    guard crop != nil || slice != nil else { return }
    // A damaged file reports a size of 1 × 1. Decode it, so that the error is about the damage and not the crop.
    if source.bounds.area == 1, source.svg == nil { _ = try source.pixels() }
    guard !part.isEmpty, source.bounds.contains(part) else {
      throw RetroBarError(
        "the crop \(crop?.brief ?? "") is empty or reaches beyond the image of \(source.bounds.width) × \(source.bounds.height) pixels"
      )
    }
    guard let slice, slice.left + slice.right > Double(part.width) || slice.top + slice.bottom > Double(part.height)
    else { return }
    throw RetroBarError(
      "the slice reaches beyond the \(crop == nil ? "image" : "crop") of \(part.width) × \(part.height) pixels; lower it"
    )
  }

  public func drawing(in context: LayerContext) throws -> Drawing {
    let (source, asked) = try sourceAndPart()
    // A keyed crop can overshoot the image between its stops.
    let part = asked.intersection(source.bounds)
    guard !context.frame.isEmpty, !part.isEmpty else { return .empty }
    let drift = period.map { context.time.phase(in: $0) / $0 } ?? 0
    // Images are not skewed, so a texture is widened to reach the tips of a skewed frame.
    let isTexture = repeats || context.bleeds && context.frame.width >= context.track.width
    let rect = isTexture ? context.widenedBySkew(context.frame) : context.frame
    let drawing = Drawing(
      content: .image(
        PlacedImage(
          source: source, rect: rect, fit: fit, isSmooth: isSmooth, crop: part, slice: slice ?? markedSlice,
          pixelsInPoint: imageScale,
          repeats: repeats, drift: drift, driftsAcross: scrollsAcross, turns: turns, tint: tint.resolved(in: context))))
    return rect == context.frame ? drawing : drawing.clipped(to: context.bleedingFrame)
  }

  var isSlicedOrRepeated: Bool { slice != nil || markedSlice != nil || repeats }

  /// The slice insets that a nine-patch's marks define, relative to the image inside its one-pixel border.
  var markedSlice: Insets? {
    guard crop == nil, slice == nil, let source, let center = source.ninePatchCenter else { return nil }
    return Insets(
      top: Double(center.y - 1), right: Double(source.bounds.width - 1 - center.maxX),
      bottom: Double(source.bounds.height - 1 - center.maxY), left: Double(center.x - 1))
  }

  func sourceAndPart() throws -> (ImageSource, PixelRect) {
    guard let source else { throw RetroBarError("an image needs a 'path' to a picture") }
    guard period == nil || repeats else {
      throw RetroBarError("only an image that repeats has a period; add \"repeats\": true")
    }
    try period?.checked(in: Limits.periods, as: "the period")
    try imageScale.checked(in: 0.001...1000, as: "the imageScale")
    func whole(_ pixels: Double) throws -> Int {
      Int(try pixels.checked(in: 0...Limits.lengths.upperBound, as: "a crop or a slice").rounded())
    }
    if let slice { for side in [slice.top, slice.right, slice.bottom, slice.left] { _ = try whole(side) } }
    guard let crop else { return (source, source.bounds.grown(by: markedSlice == nil ? 0 : -1)) }
    return (
      source, try PixelRect(left: whole(crop.x), top: whole(crop.y), right: whole(crop.maxX), bottom: whole(crop.maxY))
    )
  }
}
