extension Themes {
  /// An arcade health bar: it is skewed, leaves a trail of damage, and flashes when it is low.
  static let fighter: String = """
    {
      "version": 1, "size": [320, 28], "exactFill": true, "skew": 20, "trackInset": 3.5,
      "color": "#ffc71f", "trackColor": "#2a1740", "values": { "trail": { "delay": 0.5, "duration": 0.4, "lags": "falls" } },
      "layers": [
        { "kind": "color", "name": "outline", "color": "#120a1c",
          "mask": { "kind": "bevel", "within": "track", "inset": -8, "width": 8.5, "light": "black", "dark": "black" },
          "layers": [
            { "kind": "gradient", "name": "frame", "inset": 1, "colors": ["#ffffff", "#aeb4cf"] },
            { "kind": "color", "name": "lining", "within": "track", "inset": -1, "color": "#120a1c" },
          ] },
        { "kind": "gradient", "name": "well", "within": "track", "colors": [{ "base": "track", "darken": 0.45 }, "track"] },
        { "kind": "gradient", "name": "trail", "within": "fill", "value": "trail", "visible": "determinate",
          "colors": ["#ff4a3d", "#b3101e"],
          // The mask hides the trail under the health, where it would tint the antialiased edges. It overlaps the health's
          // tip by one point, unless the trail has no length.
          "mask": { "kind": "group", "pins": [{ "anchor": "left", "to": "health", "toAnchor": "right" }], "layers": [
            { "kind": "color", "color": "black", "inset": [-2, -2, -2, -1],
              "pins": [{ "anchor": "width", "relation": "<=", "to": "parent", "multiplier": 10000 }] },
          ] } },
        { "kind": "gradient", "name": "health", "within": "fill", "locations": [0, 0.42, 0.42, 1], "colors": [
          { "base": "progress", "lighten": 0.5 }, { "base": "progress", "lighten": 0.14 }, "progress",
          { "base": "progress", "darken": 0.24 },
        ] },
        { "kind": "color", "name": "flash", "within": "fill", "visible": "determinate",
          "opacity": { "byValue": [[0, 1], [0.2, 0]], "curve": "hold" },
          "color": { "byTime": [[0, "clear"], [0.25, "#ffffffe6"], [0.5, "clear"]] } },
      ],
    }
    """
}
