extension Themes {
  /// Glossy hearts that fill in turn. The last one left beats.
  static let hearts: String = """
    {
      "version": 1, "size": [160, 32], "exactFill": true, "color": "#f5223f", "trackColor": "#55465a",
      "layers": [
        { "kind": "group", "name": "row", "pins": [
          { "anchor": "centerX" },
          { "anchor": "width", "relation": "<=", "to": "parent", "toAnchor": "height", "timesCopiesOf": "hearts" },
          { "anchor": "centerY" },
          { "anchor": "height", "relation": "<=", "to": "parent", "toAnchor": "width", "perCopyOf": "hearts" },
        ], "layers": [
          { "kind": "group", "name": "hearts", "pins": [{ "anchor": "width", "to": "parent", "perCopyOf": "hearts" }],
            "copies": { "count": 5, "stride": [1, 0], "shares": true }, "transform": { "scale": 0.88 },
            "layers": \(heart) },
          // A pulsing heart covers the first one while the second is empty. The value is halved, so that 0 to 1 spans the
          // first two hearts.
          { "kind": "group", "name": "beat", "within": "hearts", "visible": "determinate",
            "value": { "byValue": [[0, 0], [1, 0.5]] }, "layers": [
              { "kind": "group", "copies": { "count": 1, "shares": true, "sharesAmong": "hearts" },
                "opacity": { "byValue": [[0, 0], [2.5e-6, 1], [0.5000025, 0]], "curve": "hold" }, "layers": [
                  { "kind": "group", "value": { "byValue": [[0, 0], [0.5, 1]] },
                    "transform": { "scale": { "byTime": [[0, 0.88], [0.1, 1], [0.2, 0.9], [0.3, 0.97], [0.5, 0.88], [0.8, 0.88]] } },
                    "layers": \(heart) },
                ] },
            ] },
        ] },
      ],
    }
    """

  private static let heartShape: String = """
    "kind": "path", "d": "M16 29C11 25 0 18 0 9.5 0 4 3.8.5 8.5.5 12 .5 14.6 2.5 16 5.2 17.4 2.5 20 .5 23.5.5 28.2.5 32 4 32 9.5 32 18 21 25 16 29z"
    """

  private static let heart: String = """
    [
      { \(heartShape), "color": { "base": "track", "darken": 0.6 } },
      { "kind": "gradient", "colors": [{ "base": "track", "darken": 0.2 }, { "base": "track", "lighten": 0.16 }],
        "transform": { "scale": [0.89, 0.87] }, "mask": { \(heartShape), "color": "black" }, "layers": [
          { "kind": "gradient", "shape": "radial", "center": [0.42, 0.32], "locations": [0, 0.6, 1],
            "colors": [{ "base": "progress", "lighten": 0.25 }, "progress", { "base": "progress", "darken": 0.22 }],
            "mask": { "kind": "color", "within": "fill", "color": "black" }, "layers": [
              { "kind": "gradient", "colors": ["#fffffff2", "#ffffff26"], "locations": [0.1, 0.48],
                "mask": { "kind": "path", "viewBox": [0, 0, 32, 32], "color": "black",
                  "d": "M3 15C1 8 4 4 8.5 4q3.5 0 5 3.5Q6 8 3 15zM18.6 7.5Q20 4 23.5 4t5 3.5Q24 5.8 18.6 7.5z" } },
            ] },
        ] },
    ]
    """
}
