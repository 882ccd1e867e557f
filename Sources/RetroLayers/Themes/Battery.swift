extension Themes {
  /// An early phone's charging battery, which turns red when it is low.
  static let battery: String = """
    {
      "version": 1, "size": [96, 48], "exactFill": true, "color": "#3fd12b", "trackColor": "#232832",
      "layers": [
        { "kind": "group", "name": "battery", "pins": \(pinsToFit(aspect: 2)), "layers": [
          { "kind": "path", "name": "outline", \(batteryBox), "color": "#2c313b",
            "d": "M9 0H80q9 0 9 9v5h3q4 0 4 4V30q0 4-4 4H89v5q0 9-9 9H9Q0 48 0 39V9Q0 0 9 0z" },
          { "kind": "gradient", "name": "metal", "locations": [0, 0.42, 0.6, 1], "colors": ["#ffffff", "#cdd3dd", "#7d8695", "#c3cad6"],
            "mask": { "kind": "path", \(batteryBox), "color": "black",
              "d": "M9 1H80q8 0 8 8V39q0 8-8 8H9Q1 47 1 39V9Q1 1 9 1zM89 15h3q3 0 3 3V30q0 3-3 3H89z" } },
          { "kind": "path", "name": "well", \(batteryBox), "color": { "base": "track", "darken": 0.5 },
            "d": "M9 4H80q5 0 5 5V39q0 5-5 5H9Q4 44 4 39V9Q4 4 9 4z" },
          { "kind": "color", "name": "cell", "color": "track",
            "mask": { "kind": "path", \(batteryBox), "color": "black", "d": "M9 6H80q3 0 3 3V39q0 3-3 3H9Q6 42 6 39V9Q6 6 9 6z" },
            "layers": [
              // With `shares`, even a single copy makes its own frame the track of its sublayers.
              { "kind": "group", "copies": { "count": 1, "shares": true }, "transform": { "scale": [0.8021, 1], "pivot": [0.3158, 0.5] },
                "layers": [
                  { "kind": "color", "name": "charge", "within": "fill", "visible": "determinate",
                    "color": { "byValue": [[0, "#ff3226"], [0.2, "progress"]], "curve": "hold" } },
                  { "kind": "color", "within": "fill", "visible": "indeterminate",
                    "value": { "byTime": [[0, 0], [1.1, 1], [1.5, 1]] }, "opacity": { "byTime": [[0, 1], [1.2, 1], [1.5, 0]] } },
                ] },
              { "kind": "gradient", "name": "gloss", "locations": [0.12, 0.47, 0.47, 0.7, 0.88],
                "colors": ["#ffffff8c", "#ffffff1f", "#0000001f", "#00000014", "#ffffff33"] },
            ] },
          { "kind": "path", "name": "bolt", \(batteryBox), "d": "M49 11 35 26.5h8L40 37 54 21.5H46z", "color": "white",
            "shadow": { "color": "#00000099", "blur": 1, "offset": [0, 1] } },
        ] },
      ],
    }
    """

  private static let batteryBox: String = #""viewBox": [0, 0, 96, 48]"#
}
