extension Themes {
  /// A dashboard dial with a chrome rim, ticks, a red zone, and a needle that casts a shadow.
  static let gauge: String = """
    {
      "version": 1, "size": [96, 96], "exactFill": true, "color": "#ffa21f", "trackColor": "#1b1f27",
      "layers": [
        { "kind": "group", "name": "dial", "pins": \(pinsToFit(aspect: 1)), "layers": [
          { "kind": "gradient", "name": "rim", "cornerRadius": null, "angle": 290, "locations": [0.1, 0.42, 0.56, 0.74, 0.92],
            "colors": ["#ffffff", "#b4bcc8", "#555d6b", "#d9dee6", "#79818f"],
            "layers": [{ "kind": "path", "cornerRadius": null, "color": "clear", "strokeColor": "#10141c80", "strokeWidth": 1 }] },
          { "kind": "gradient", "name": "lip", "cornerRadius": null, "angle": 290, "colors": ["#3a404b", "#f4f6fa"],
            "transform": { "scale": 0.91 } },
          { "kind": "gradient", "name": "face", "cornerRadius": null, "shape": "radial", "locations": [0, 0.8, 1],
            "colors": [{ "base": "track", "lighten": 0.12 }, "track", { "base": "track", "darken": 0.7 }],
            "transform": { "scale": 0.87 } },
          { "kind": "path", "name": "zone", \(gaugeBox), "color": "#f0322b",
            "d": "M37.09-12.05A39 39 0 0 1 33.77 19.5L28.58 16.5A33 33 0 0 0 31.38-10.2z" },
          { "kind": "group", "name": "scale", "transform": { "rotate": -120 }, "layers": [
            { "kind": "path", "name": "minor", \(gaugeBox), "d": "M-.5-39h1v4h-1z", "color": "#ffffffa6",
              "copies": { "count": 21, "rotate": 12 } },
            { "kind": "path", "name": "major", \(gaugeBox), "d": "M-1-39h2v8h-2z", "color": "white",
              "copies": { "count": 6, "rotate": 48 } },
          ] },
          { "kind": "group", "pins": [{ "anchor": "top", "to": "parent", "toAnchor": "centerY" }], "layers": [
            { "kind": "label", "name": "readout", "text": "{percent}", "font": "5x7", "fontSize": 256, "shrinks": true,
              "color": "#dfe5ee", "pins": [{ "anchor": "centerY" }, { "anchor": "height", "multiplier": 0.34 }] },
          ] },
          { "kind": "arc", "name": "band", "start": -120, "span": 240, "thickness": null, "trackColor": "#ffffff1a",
            "mask": { "kind": "path", \(gaugeBox), "color": "black",
              "d": "M-24.25 14A28 28 0 1 1 24.25 14L21.65 12.5A25 25 0 1 0-21.65 12.5z" } },
          { \(gaugeNeedle), "name": "needle", "visible": "determinate",
            "transform": { "rotate": { "byValue": [[0, -120], [1, 120]] } } },
          { \(gaugeNeedle), "name": "sweep", "visible": "indeterminate",
            "transform": { "rotate": { "byTime": [[0, -60], [0.75, 60], [1.5, -60]], "curve": "easeInEaseOut" } } },
          { "kind": "gradient", "name": "hub", "cornerRadius": null, "angle": 290, "colors": ["#ffffff", "#5c6472"],
            "transform": { "scale": 0.15 }, "layers": [
              { "kind": "gradient", "cornerRadius": null, "colors": ["#4a515e", "#12151b"], "transform": { "scale": 0.7 } },
            ] },
          { "kind": "gradient", "name": "glass", "angle": 290, "colors": ["#ffffff38", "#ffffff00"], "locations": [0.1, 0.6],
            "mask": { "kind": "path", \(gaugeBox), "d": "M-40 9A41 41 0 0 1 34-23Q-10-20-40 9z", "color": "black" } },
        ] },
      ],
    }
    """

  /// The dial's view box, whose origin is the needle's axle.
  private static let gaugeBox: String = #""viewBox": [-48, -48, 96, 96]"#

  private static let gaugeNeedle: String = """
    "kind": "path", \(gaugeBox), "d": "M-.6-36h1.2L2.4 0 2 11h-4L-2.4 0z",
    "color": { "base": "progress", "lighten": 0.12 }, "shadow": { "color": "#000000cc", "blur": 1, "offset": [0.5, 2] }
    """
}
