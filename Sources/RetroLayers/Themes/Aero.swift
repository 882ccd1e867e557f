extension Themes {
  /// Windows Vista and 7: green glass with dark ends and a shine that travels along it.
  static let aero: String = """
    {
      "version": 1, "size": [320, 20], "cornerRadius": 3, "borderWidth": 2, "marqueeWidth": 0.4, "marqueePeriod": 3,
      "color": "#04cf28", "trackColor": "#d6d6d6", "borderColors": ["#b2b2b2", "#8c8c8c"],
      "layers": [
        { "kind": "gradient", "name": "glass", "locations": [0, 0.4, 0.4, 1], "colors": [
          { "base": "track", "lighten": 0.16 }, { "base": "track", "lighten": 0.03 },
          { "base": "track", "darken": 0.06 }, "track",
        ] },
        { "kind": "bevel", "name": "glassEdge", "within": "track", "dark": "#ffffffa0", "light": "#ffffff70" },
        { "kind": "borderGradient", "name": "border" },
        { "kind": "gradient", "name": "liquid", "locations": [0, 0.55, 1],
          "colors": ["progress", "progress", { "base": "progress", "lighten": 0.09 }],
          "visible": "determinate", "mask": { "kind": "progressMask" },
          "layers": [
            { "kind": "gradient", "name": "startShade", "within": "track", "angle": 0,
              "colors": [{ "base": "progress", "darken": 0.4, "opacity": 0.6 }, "clear"],
              "pins": [{ "anchor": "width", "toAnchor": "height", "multiplier": 1.2 }] },
            { "kind": "gradient", "name": "tipShade", "within": "fill", "angle": 180,
              "colors": [{ "base": "progress", "darken": 0.4, "opacity": 0.6 }, "clear"],
              "pins": [{ "anchor": "right" }, { "anchor": "width", "toAnchor": "height", "multiplier": 1.2 }] },
            { "kind": "shimmer", "name": "shine", "within": "track", "coversFrame": true, "bandWidth": 0.4, "glow": 0,
              "sweep": 2, "pause": 1, "color": { "base": "progress", "lighten": 0.55, "opacity": 0.8 } },
            { "kind": "gradient", "name": "gloss", "colors": ["#ffffffd9", "#ffffff80"],
              "pins": [{ "anchor": "height", "multiplier": 0.4 }] },
          ] },
        { "kind": "gradient", "name": "pulse", "visible": "indeterminate", "locations": [0, 0.4, 0.4, 1],
          "colors": [
            { "base": "progress", "lighten": 0.8 }, { "base": "progress", "lighten": 0.5 },
            "progress", { "base": "progress", "lighten": 0.09 },
          ],
          "mask": { "kind": "gradient", "name": "pulseMask", "within": "fill", "angle": 0,
            "colors": ["clear", "black", "black", "clear"], "locations": [0, 0.4, 0.6, 1] } },
      ],
    }
    """
}
