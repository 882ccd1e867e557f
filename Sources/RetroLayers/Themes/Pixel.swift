extension Themes {
  /// An 8-bit health bar: flat colours on a grid of two-point pixels, with notched corners.
  static let pixel: String = """
    {
      "version": 1, "size": [320, 20], "trackInset": 4, "snapToPixels": true, "antialias": false,
      "color": "#e43b44", "trackColor": "#3a2b45", "borderColors": ["#181425"],
      "layers": [
        // The mask keeps the frame from showing through a translucent track.
        { "kind": "group", "name": "frame",
          "mask": { "kind": "bevel", "within": "track", "inset": -8, "width": 8, "light": "black", "dark": "black" },
          "layers": [
            // Two crossed rectangles make one with notched corners.
            { "kind": "color", "name": "outline", "color": "#181425", "within": "track", "inset": [-4, 0, -4, 0], "layers": [
              { "kind": "color", "color": "#181425", "inset": [2, -2, 2, -2] },
              { "kind": "color", "color": "#181425", "inset": [4, -4, 4, -4] },
            ] },
            { "kind": "color", "name": "rim", "color": "#ffffff", "within": "track", "inset": [-2, 0, -2, 0], "layers": [
              { "kind": "color", "color": "#ffffff", "inset": [2, -2, 2, -2] },
              { "kind": "color", "color": "#c0cbdc",
                "pins": [{ "anchor": "top", "to": "track", "toAnchor": "bottom" }] },
            ] },
          ] },
        { "kind": "color", "name": "well", "color": "track", "within": "track", "layers": [
          { "kind": "color", "color": { "base": "track", "darken": 0.4 },
            "pins": [{ "anchor": "height", "multiplier": 0.167 }] },
        ] },
        { "kind": "borderGradient", "name": "border" },
        { "kind": "color", "name": "health", "within": "track",
          "mask": { "kind": "tile", "name": "steps", "colors": ["black"], "width": 2, "advancesInBlocks": true },
          "layers": [
            { "kind": "color", "name": "shade", "color": { "base": "progress", "darken": 0.3 },
              "pins": [{ "anchor": "bottom" }, { "anchor": "height", "multiplier": 0.333 }] },
            { "kind": "color", "name": "light", "color": { "base": "progress", "lighten": 0.3 },
              "pins": [{ "anchor": "height", "multiplier": 0.167 }] },
            { "kind": "tile", "name": "notches", "width": 24, "locations": [0, 0.9167, 0.9167, 1],
              "colors": ["clear", "clear", { "base": "progress", "darken": 0.6, "opacity": 0.5 },
                { "base": "progress", "darken": 0.6, "opacity": 0.5 }] },
          ] },
      ],
    }
    """
}
