extension Themes {
  /// Mac OS X: a tube of gel with ripples that drift backwards, and a barber pole when indeterminate.
  static let aqua: String = """
    {
      "version": 1, "size": [320, 20], "cornerRadius": 2, "borderWidth": 0, "marqueePeriod": 0.8,
      "color": "#3d8fec", "trackColor": "#f4f4f4", "borderColors": ["#8a8a8a", "#b4b4b4"],
      "layers": [
        { "kind": "gradient", "name": "glass", "locations": [0, 0.12, 0.36, 0.44, 0.8, 1], "colors": [
          { "base": "track", "darken": 0.1 }, { "base": "track", "lighten": 0.03 }, { "base": "track", "darken": 0.04 },
          { "base": "track", "darken": 0.13 }, { "base": "track", "lighten": 0.02 }, { "base": "track", "lighten": 0.05 },
        ] },
        { "kind": "gradient", "name": "gel", "visible": "determinate", "mask": { "kind": "progressMask" },
          "locations": [0, 0.4, 0.75, 1],
          "colors": [
            { "base": "progress", "darken": 0.22 }, { "base": "progress", "darken": 0.04 },
            { "base": "progress", "lighten": 0.2 }, { "base": "progress", "lighten": 0.33 },
          ],
          "layers": [
            { "kind": "tile", "name": "ripples", "width": 0, "aspect": 1, "period": 0.8, "movesBackwards": true,
              "locations": [0, 0.12, 0.4, 0.5, 0.6, 0.88, 1],
              "colors": [
                "clear", { "base": "progress", "lighten": 0.4, "opacity": 0.06 },
                { "base": "progress", "lighten": 0.4, "opacity": 0.44 }, { "base": "progress", "lighten": 0.4, "opacity": 0.48 },
                { "base": "progress", "lighten": 0.4, "opacity": 0.44 }, { "base": "progress", "lighten": 0.4, "opacity": 0.06 },
                "clear",
              ] },
            { "kind": "gradient", "name": "gloss", "locations": [0, 0.12, 0.36, 0.44],
              "colors": ["#ffffff59", "#ffffffc4", "#ffffff66", "clear"] },
          ] },
        { "kind": "gradient", "name": "pole", "visible": "indeterminate", "locations": [0, 0.4, 0.75, 1],
          "colors": [
            { "base": "progress", "darken": 0.22 }, { "base": "progress", "darken": 0.08 },
            { "base": "progress", "lighten": 0.15 }, { "base": "progress", "lighten": 0.3 },
          ],
          "mask": { "kind": "tile", "name": "stripes", "width": 0, "aspect": 1.6, "slant": -45, "period": 0.8,
            "colors": ["black", "black", "clear", "clear"], "locations": [0, 0.5, 0.5, 1] },
          "layers": [
            { "kind": "gradient", "locations": [0, 0.12, 0.36, 0.44], "colors": ["#ffffff59", "#ffffffb0", "#ffffff55", "clear"] },
          ] },
        { "kind": "bevel", "name": "rim", "dark": "#00000059", "light": "#00000047" },
        { "kind": "borderGradient", "name": "border" },
      ],
    }
    """
}
