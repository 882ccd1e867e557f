/// A layer or content with chainable modifiers, one for each property of a layer. Conform your own content to this
/// protocol to give it the modifiers.
///
/// The first modifier wraps content in a ``Layer``. Unlike SwiftUI's modifiers, these all set properties of that one
/// layer, so their order does not matter, except that the last one to set a property wins.
public protocol ModifiableLayer: ProgressAnimatable {}

// The modifiers are not on `ProgressAnimatable`, because inside a user's layer they would shadow the user's own global
// `inset` or `scale`.
extension ModifiableLayer {
  /// Gives the layer a name, by which pins, messages and changes refer to it.
  public func named(_ name: String) -> Layer { modified { $0.name = name } }

  /// Lays the layer out in this frame: `.track`, `.fill`, another of the bar's, or a layer's name.
  public func within(_ target: Pin.Target) -> Layer { modified { $0.within = target } }

  /// Keeps the layer this many points inside its frame.
  public func inset(_ distance: Double) -> Layer { modified { $0.inset = Insets(distance) } }

  /// Keeps each side of the layer this many points inside its frame.
  public func inset(top: Double = 0, right: Double = 0, bottom: Double = 0, left: Double = 0) -> Layer {
    modified { $0.inset = Insets(top: top, right: right, bottom: bottom, left: left) }
  }

  /// Keys the inset.
  public func inset(_ stops: Stops<Insets>) -> Layer { asLayer.keyed(\.inset, stops) }

  /// Gives the layer an explicit rectangle, measured from the top left of the frame that it is within.
  public func frame(x: Double = 0, y: Double = 0, width: Double, height: Double) -> Layer {
    modified { $0.frame = Rect(x: x, y: y, width: width, height: height) }
  }

  /// Keys the frame.
  public func frame(_ stops: Stops<Rect>) -> Layer { asLayer.keyed(\.frame, stops.map(Optional.some)) }

  /// Adds rules for the layer's edges, centre and size.
  public func pins(_ pins: Pin...) -> Layer { modified { $0.pins += pins } }

  /// Fades the layer and all that is in it as a whole.
  public func opacity(_ opacity: Double) -> Layer { modified { $0.opacity = opacity } }

  /// Keys the opacity.
  public func opacity(_ stops: Stops<Double>) -> Layer { asLayer.keyed(\.opacity, stops) }

  /// Cuts the layer to its frame, with round corners. Infinity makes a capsule.
  public func cornerRadius(_ radius: Double) -> Layer { modified { $0.cornerRadius = radius } }

  /// Keys the corner radius.
  public func cornerRadius(_ stops: Stops<Double>) -> Layer { asLayer.keyed(\.cornerRadius, stops) }

  /// Shows the layer only in these modes of the bar.
  public func visible(_ visibility: Layer.Visibility) -> Layer { modified { $0.visibility = visibility } }

  /// Has the layer show a number, or the name of one of the scene's values, in place of its parent's value.
  public func value(_ value: Layer.Value) -> Layer { modified { $0.value = value } }

  /// Starts the layer's fill at a number, at the main value (`"bar"`) or at a named value, in place of 0.
  public func from(_ value: Layer.Value) -> Layer { modified { $0.from = value } }

  /// Has the layer show a value that is worked out from its parent's, or from the time.
  public func value(_ stops: Stops<Double>) -> Layer { asLayer.keyed(\.value, stops.map { .fixed($0) }) }

  /// Has the layer cast a shadow or a glow, moved by `x` and `y` on screen.
  public func shadow(color: LayerColor = Layer.Shadow().color, blur: Double = 2, x: Double = 0, y: Double = 0) -> Layer
  {
    shadow(Layer.Shadow(color: color, blur: blur, offset: Point(x: x, y: y)))
  }

  /// SwiftUI's spelling, declared as unavailable so that the compiler suggests `shadow(color:blur:x:y:)`.
  @available(*, unavailable, renamed: "shadow(color:blur:x:y:)")
  public func shadow(color: LayerColor = .black, radius: Double, x: Double = 0, y: Double = 0) -> Layer { asLayer }

  /// Has the layer cast this shadow, whose properties may be keyed.
  public func shadow(_ shadow: Layer.Shadow) -> Layer { modified { $0.shadow = shadow } }

  /// Scales the layer about its pivot.
  public func scale(_ factor: Double) -> Layer { scale(x: factor, y: factor) }

  /// Scales the layer about its pivot, along and across the bar.
  public func scale(x: Double = 1, y: Double = 1) -> Layer { transforming { $0.scale = Point(x: x, y: y) } }

  /// Keys the scale.
  public func scale(_ stops: Stops<Double>) -> Layer {
    transforming { $0 = $0.keyed(\.scale, stops.map { Point(x: $0, y: $0) }) }
  }

  /// Turns the layer clockwise about its pivot.
  public func rotate(_ degrees: Double) -> Layer { transforming { $0.rotate = degrees } }

  /// Keys the degrees by which the layer is turned.
  public func rotate(_ stops: Stops<Double>) -> Layer { transforming { $0 = $0.keyed(\.rotate, stops) } }

  /// Sets the point that scaling and turning leave in place, in fractions of the layer's frame.
  public func pivot(x: Double, y: Double) -> Layer { transforming { $0.pivot = Point(x: x, y: y) } }

  /// Moves the layer, once it is scaled and turned.
  public func move(x: Double = 0, y: Double = 0) -> Layer { transforming { $0.move = Point(x: x, y: y) } }

  /// Keys the move.
  public func move(_ stops: Stops<Point>) -> Layer { transforming { $0 = $0.keyed(\.move, stops) } }

  /// Sets the whole transform, any of whose properties may be keyed.
  public func transform(_ transform: Layer.Transform) -> Layer { modified { $0.transform = transform } }

  /// Draws the layer `count` times. See ``Layer/Copies``.
  public func copies(
    _ count: Int, rotate: Double = 0, pivot: Point = Point(x: 0.5, y: 0.5), move: Point = Point(x: 0, y: 0),
    stride: Point = Point(x: 0, y: 0), shares: Bool = false
  ) -> Layer {
    copies(Layer.Copies(count: count, rotate: rotate, pivot: pivot, move: move, stride: stride, shares: shares))
  }

  /// Draws the layer several times by this rule, whose properties may be keyed.
  public func copies(_ copies: Layer.Copies) -> Layer { modified { $0.copies = copies } }

  /// Sets whether the bar's outline cuts this top-level layer.
  public func clipped(_ isClipped: Bool) -> Layer { modified { $0.isClipped = isClipped } }

  /// Masks the layer with the alpha of another.
  public func mask(_ mask: any ProgressAnimatable) -> Layer { modified { $0.mask = mask.asLayer } }

  /// Adds layers over this one, the first at the bottom.
  public func layers(@LayerBuilder _ layers: () throws -> [Layer]) rethrows -> Layer {
    let added: [Layer] = try layers()
    return modified { $0.sublayers += added }
  }

  private func modified(_ change: (inout Layer) -> Void) -> Layer {
    var layer: Layer = asLayer
    change(&layer)
    return layer
  }

  private func transforming(_ change: (inout Layer.Transform) -> Void) -> Layer {
    var transform: Layer.Transform = asLayer.transform ?? Layer.Transform()
    change(&transform)
    return self.transform(transform)
  }
}
