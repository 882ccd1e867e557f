/// Something to compare with a golden: a picture or a text. It is rendered when it is verified.
public struct Snapshot: Sendable {
  enum Content {
    case picture(@Sendable () throws -> Bitmap)
    case text(@Sendable () throws -> LayerTreeText)
  }

  let content: Content

  /// Any picture.
  public static func bitmap(_ bitmap: Bitmap) -> Snapshot {
    Snapshot(content: .picture { bitmap })
  }

  /// One frame of a scene.
  public static func scene(_ scene: Scene, at moment: Moment) -> Snapshot {
    Snapshot(content: .picture { try scene.bitmap(at: moment) })
  }

  /// One frame of a scene, with the named values at their starting values.
  public static func scene(_ scene: Scene, value: Double, time: Double = 0) -> Snapshot {
    .scene(scene, at: Moment(value: value, time: time))
  }

  /// The current frame of a live bar, including its named values. The bar is not changed.
  public static func bar(_ bar: RetroProgressBar) -> Snapshot {
    .scene(bar.scene, at: bar.moment)
  }

  /// A scene at its edge-case values, as one picture with captions that need no installed font.
  ///
  /// The values are 0, 0.1%, each held stop and 0.1% below it, 99.9% and 1. The last frame is indeterminate.
  public static func edges(of scene: Scene) -> Snapshot {
    Snapshot(content: .picture { try EdgeSheet(scene).bitmap() })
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
            try compositor.bitmap(of: scene, at: playback.moment(at: time)), x: index * step.x, y: index * step.y)
        }
        return strip
      })
  }

  /// The bar's colours and the layers' kinds, names, frames, keyed properties and text.
  ///
  /// The text shows which layer moved, and how the values and the time affected it. It omits a layer's constant
  /// properties, such as a fixed colour, so a picture can change while this text stays the same.
  public static func layerTree(of scene: Scene, at moment: Moment) -> Snapshot {
    Snapshot(content: .text { try LayerTreeText(scene, at: moment) })
  }

  /// The layers as text, with the named values at their starting values.
  public static func layerTree(of scene: Scene, value: Double, time: Double = 0) -> Snapshot {
    .layerTree(of: scene, at: Moment(value: value, time: time))
  }

  /// The layers of a live bar as they are now, as text.
  public static func layerTree(of bar: RetroProgressBar) -> Snapshot {
    .layerTree(of: bar.scene, at: bar.moment)
  }

  /// The extension of the golden's file: `png` or `txt`.
  public var pathExtension: String {
    if case .picture = content { "png" } else { "txt" }
  }
}
