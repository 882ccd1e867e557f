extension Themes {
  /// Mac OS X: a tube of gel with ripples that drift backwards, and a barber pole when indeterminate.
  static let aqua: String = """
    {
      "version": 1, "size": [320, 20], "cornerRadius": 3, "borderWidth": 2, "marqueePeriod": 0.8,
      "color": "#2b7fe8", "trackColor": "#f4f4f4", "borderColors": ["#00000073", "#0000004d"],
      "layers": [
        { "kind": "gradient", "name": "glass", "locations": [0, 0.14, 0.38, 0.46, 0.8, 1], "colors": [
          { "base": "track", "darken": 0.1 }, { "base": "track", "lighten": 0.03 },
          { "base": "track", "darken": 0.03 }, { "base": "track", "darken": 0.12 },
          { "base": "track", "lighten": 0.02 }, { "base": "track", "lighten": 0.05 },
        ] },
        { "kind": "borderGradient", "name": "border" },
        { "kind": "gradient", "name": "gel", "visible": "determinate", "mask": { "kind": "progressMask" },
          "locations": [0, 0.45, 0.75, 1],
          "colors": [
            { "base": "progress", "darken": 0.15 }, "progress",
            { "base": "progress", "lighten": 0.17 }, { "base": "progress", "lighten": 0.34 },
          ],
          "layers": [
            { "kind": "tile", "name": "ripples", "width": 0, "aspect": 0.9, "period": 0.8, "movesBackwards": true,
              "locations": [0, 0.1, 0.42, 0.58, 0.9, 1],
              "colors": [
                "clear", { "base": "progress", "lighten": 0.36, "opacity": 0.03 },
                { "base": "progress", "lighten": 0.36, "opacity": 0.4 },
                { "base": "progress", "lighten": 0.36, "opacity": 0.4 },
                { "base": "progress", "lighten": 0.36, "opacity": 0.03 }, "clear",
              ] },
            { "kind": "gradient", "name": "gloss", "locations": [0.04, 0.15, 0.38, 0.46], "colors": [
              { "base": "progress", "lighten": 0.4, "opacity": 0.3 },
              { "base": "progress", "lighten": 0.7, "opacity": 0.85 },
              { "base": "progress", "lighten": 0.5, "opacity": 0.5 }, "clear",
            ] },
          ] },
        { "kind": "gradient", "name": "pole", "visible": "indeterminate", "within": "track",
          "locations": [0, 0.12, 0.37, 0.45, 0.75, 1],
          "colors": [
            "progress", { "base": "progress", "lighten": 0.45 }, { "base": "progress", "lighten": 0.2 },
            { "base": "progress", "darken": 0.04 }, { "base": "progress", "lighten": 0.15 },
            { "base": "progress", "lighten": 0.3 },
          ],
          "mask": { "kind": "tile", "name": "stripes", "width": 0, "aspect": 1.7, "slant": -45, "period": 0.8,
            "colors": ["black", "black", "clear", "clear"], "locations": [0, 0.5, 0.5, 1] } },
      ],
    }
    """
}
