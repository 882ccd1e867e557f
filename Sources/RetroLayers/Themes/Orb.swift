extension Themes {
  /// A glass globe of liquid whose surface ripples. It fills upwards, so its layers lie on their side: right is up.
  ///
  /// The ripples rise by whole pixels and narrow with the globe, so that a rig can stretch one set of
  /// them to any level.
  static let orb: String = """
    {
      "version": 1, "size": [72, 72], "direction": "up", "exactFill": true, "snapToPixels": true,
      "color": "#1f8fff", "trackColor": "#1a2233", "marqueePeriod": 1.2,
      "layers": [
        { "kind": "group", "name": "globe", "pins": \(pinsToFit(aspect: 1)), "layers": [
          { "kind": "gradient", "name": "bowl", "shape": "radial", "colors": [{ "base": "track", "lighten": 0.12 }, "track"],
            "mask": { "kind": "color", "color": "black", "cornerRadius": null, "transform": { "scale": 0.97 } },
            "copies": { "count": 1, "shares": true }, "layers": [
              // The liquid's surface, to which the ripples are pinned. It stays below the top until the value is 1.
              { "kind": "group", "name": "liquid", "visible": "determinate", "layers": \(orbLiquid),
                "value": { "byValue": [[0, 0], [1e-9, 0.03], [0.5, 0.475], [1, 0.89], [1, 1]] } },
              { "kind": "group", "name": "tide", "visible": "indeterminate", "layers": \(orbLiquid),
                "value": { "byTime": [[0, 0.4], [0.6, 0.5], [1.2, 0.4]], "curve": "easeInEaseOut" },
                "transform": { "rotate": { "byTime": [[0, -20], [0.6, 20], [1.2, -20]], "curve": "easeInEaseOut" } } },
              { "kind": "gradient", "name": "shade", "shape": "radial", "center": [0.46, 0.5], "locations": [0.45, 0.8, 1],
                "colors": ["#00001400", "#0000142e", "#00001480"] },
            ] },
          { "kind": "gradient", "name": "rim", "angle": 200, "colors": ["#c9d3e3", "#566078", "#8f9bb3"],
            "mask": { "kind": "path", "color": "black",
              "d": "M0-36a36 36 0 0 0 0 72 36 36 0 0 0 0-72v2a34 34 0 0 1 0 68 34 34 0 0 1 0-68z" } },
          { "kind": "gradient", "name": "glow", "shape": "radial", "colors": ["#ffffff40", "#ffffff00"],
            "transform": { "scale": [0.3, 0.6], "pivot": [0.07, 0.5] } },
          { "kind": "gradient", "name": "gloss", "cornerRadius": null, "angle": 180, "colors": ["#ffffffa6", "#ffffff00"],
            "transform": { "scale": [0.34, 0.56], "pivot": [0.88, 0.5] } },
        ] },
      ],
    }
    """

  private static let orbLiquid: String = """
    [
      { "kind": "color", "within": "fill" },
      { "kind": "group", "opacity": { "byValue": [[0, 0], [0.01, 1]], "curve": "hold" },
        "pins": [{ "anchor": "left", "to": "fill", "toAnchor": "right" }, { "anchor": "width", "multiplier": 0.0556 }],
        "transform": { "scale": { "byValue": [
          [0.03, [1, 0.53]], [0.1, [1, 0.71]], [0.18, [1, 0.84]], [0.3, [1, 0.96]], [0.47, [1, 1]],
          [0.62, [1, 0.97]], [0.74, [1, 0.87]], [0.82, [1, 0.75]], [0.89, [1, 0.59]],
        ] } },
        "layers": [
          { \(orbWave), "color": { "base": "progress", "lighten": 0.3 },
            "viewBox": { "byTime": [[0, [-2, 50, 8.5, 50]], [1.2, [-2, 10, 8.5, 50]]] } },
          { \(orbWave), "viewBox": { "byTime": [[0, [0, 0, 8, 50]], [1.2, [0, 40, 8, 50]]] } },
        ] },
    ]
    """

  /// A wave that repeats every 40 units. A keyed `viewBox` scrolls along it.
  private static let orbWave: String =
    #""kind": "path", "fit": "stretch", "d": "M-2-20H4q-5 10 0 20t0 20 0 20 0 20 0 20 0 20 0 20H-2z""#
}
