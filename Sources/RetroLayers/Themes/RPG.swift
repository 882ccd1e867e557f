extension Themes {
  /// A 16-bit gauge in a gold frame, which turns from green to yellow to red, with a counter.
  static let rpg: String = """
    {
      "version": 1, "size": [160, 24], "exactFill": true, "range": [0, 120], "trackInset": 4,
      "snapToPixels": true, "antialias": false, "cornerRadius": 3, "trackColor": "#262b44",
      // The marquee has the value 0, and should be green and not red.
      "color": { "byValue": [[0, "#4fbf4a"], [1e-9, "#e43b44"], [0.25, "#feae34"], [0.5, "#4fbf4a"]], "curve": "hold" },
      "layers": [
        { "kind": "color", "name": "outline", "color": "#181425",
          "mask": { "kind": "bevel", "within": "track", "inset": -8, "width": 8, "light": "black", "dark": "black" },
          "layers": [
            { "kind": "gradient", "name": "frame", "inset": 1, "cornerRadius": 2, "locations": [0, 0.3, 0.3, 0.75, 0.75, 1],
              "colors": ["#ffe9a8", "#ffe9a8", "#e0a94a", "#e0a94a", "#9c5f2c", "#9c5f2c"] },
            { "kind": "color", "name": "lining", "within": "track", "inset": -1, "color": "#181425" },
          ] },
        { "kind": "color", "name": "well", "within": "track", "color": "track" },
        { "kind": "gradient", "name": "health", "within": "fill", "locations": [0, 0.2, 0.2, 0.72, 0.72, 1], "colors": [
          { "base": "progress", "lighten": 0.25 }, { "base": "progress", "lighten": 0.25 }, "progress", "progress",
          { "base": "progress", "darken": 0.3 }, { "base": "progress", "darken": 0.3 },
        ] },
        { "kind": "label", "name": "counter", "text": "{value}/{max}", "font": "5x7", "fontSize": 32, "shrinks": true,
          "color": "#ffffff", "outlineColor": "#181425", "outlineWidth": 1,
          "pins": [{ "anchor": "centerY" }, { "anchor": "height", "multiplier": 0.67 }] },
      ],
    }
    """
}
