/// Something to compare with a golden: a picture or a text. It is rendered when it is verified.
public struct Snapshot: Sendable {
  enum Content {
    case picture(@Sendable () throws -> Bitmap)
    case text(@Sendable () throws -> String)
  }

  let content: Content

  /// Any picture.
  public static func bitmap(_ bitmap: Bitmap) -> Snapshot {
    Snapshot(content: .picture { bitmap })
  }

  /// One frame of a scene.
  public static func scene(_ scene: Scene, value: Double, time: Double = 0) -> Snapshot {
    Snapshot(content: .picture { try scene.bitmap(value: value, time: time) })
  }

  /// Evenly spaced frames of a timeline, from time 0 until all is at rest, stacked across the bar's direction.
  public static func filmstrip(of scene: Scene, playing timeline: Timeline, frameCount: Int = 12) -> Snapshot {
    Snapshot(
      content: .picture {
        try Double(frameCount).checked(in: 2...Double(Limits.side), as: "a filmstrip's frame count")
        let (width, height) = try scene.pixelSize()
        let step = scene.direction.isVertical ? (x: width, y: 0) : (x: 0, y: height)
        var strip = try Bitmap(width: width + (frameCount - 1) * step.x, height: height + (frameCount - 1) * step.y)
        let compositor = Compositor()
        let playback = try Playback(timeline, in: scene)
        for index in 0..<frameCount {
          let time = playback.end * (Double(index) / Double(frameCount - 1))
          strip.paste(
            try compositor.bitmap(of: compositor.stage(for: scene).composition(at: playback.moment(at: time))),
            x: index * step.x,
            y: index * step.y)
        }
        return strip
      })
  }

  /// The layers' names, kinds, frames and keyed properties as text, which shows why a picture changed.
  public static func layerTree(of scene: Scene, value: Double, time: Double = 0) -> Snapshot {
    Snapshot(
      content: .text {
        try scene.resolvedLayers(value: value, time: time).map { layer in
          let words = [
            layer.isMask ? "mask" : nil, layer.kind, layer.name?.quoted, "(\(layer.frame.brief))",
            layer.isShown ? nil : "hidden",
          ]
          return String(repeating: "  ", count: layer.depth)
            + (words.compactMap { $0 } + layer.settledKeys).joined(separator: " ") + "\n"
        }.joined()
      })
  }

  /// The extension of the golden's file: `png` or `txt`.
  public var pathExtension: String {
    if case .picture = content { "png" } else { "txt" }
  }
}
