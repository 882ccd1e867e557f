extension Themes {
  /// The health bar of an action game, with a trail, a shield, a heal preview, a flash on each hit and three states.
  static let hero: String = """
    {
      "version": 1, "size": [320, 40], "margin": [16, 4, 3, 4], "cornerRadius": 5, "trackInset": 3, "exactFill": true,
      "range": [0, 500], "color": "#e5364a", "trackColor": "#232837",
      "values": {
        "shield": 0, "heal": 0, "shielded": { "sum": ["bar", "shield"] }, "healed": { "sum": ["bar", "shield", "heal"] },
        "trail": { "delay": 0.45, "duration": 0.35, "lags": "falls", "curve": "easeOut" },
        "hit": { "lasts": 0.24, "on": "falls" }, "status": { "states": ["normal", "poisoned", "frozen"] },
      },
      "layers": [
        { "kind": "group", "name": "shake", "clipped": false, "transform": { "move": { "of": "hit",
          "byValue": [[0, [0, 0]], [0.25, [-1, 0]], [0.5, [2, -1]], [0.75, [-2, 1]], [1, [3, -1]]] } }, "layers": [
          { "kind": "path", "name": "tab", "frame": [8, -14, 62, 20], "cornerRadius": 4, "color": "#0b0d14",
            "strokeWidth": 1, "strokeColor": "#69728c", "visible": "determinate" },
          { "kind": "label", "name": "counter", "within": "tab", "inset": [2, 3, 7, 3], "color": "white", "font": "5x7",
            "fontSize": 8, "text": "{value:short}/{max:short}", "rounds": "up", "shrinks": true, "glyphs": ".KM" },
          { "kind": "path", "name": "casing", "cornerRadius": 5, "color": "#0b0d14", "strokeWidth": 1, "strokeColor": {
            "byState": { "normal": "#69728c", "poisoned": "#8fd13c", "frozen": "#8fdcff" }, "of": "status" } },
          { "kind": "gradient", "name": "well", "within": "track", "cornerRadius": 2,
            "colors": [{ "base": "track", "darken": 0.35 }, "track"], "layers": [
              { "kind": "color", "name": "healing", "within": "fill", "value": "healed", "from": "shielded",
                "visible": "determinate", "color": "#5dff9f80" },
              { "kind": "color", "name": "trail", "within": "fill", "value": "trail", "from": "bar",
                "visible": "determinate", "color": "#ffb63d" },
              { "kind": "gradient", "name": "shield", "within": "fill", "value": "shielded", "from": "bar",
                "visible": "determinate", "colors": ["#f4f8ff", "#9fb0cf"] },
              { "kind": "gradient", "name": "health", "within": "fill", "colors": { "of": "status", "byState": {
                "normal": [{ "base": "progress", "lighten": 0.14 }, { "base": "progress", "darken": 0.28 }],
                "poisoned": ["#a9dc3a", "#3f8a1e"], "frozen": ["#6cc8ff", "#2468c4"] } } },
              { "kind": "color", "name": "flash", "within": "fill", "color": "white",
                "opacity": { "byValue": [[0, 0], [1, 0.85]], "of": "hit" } },
              { "kind": "tile", "name": "ticks", "inset": [10, 0, 0, 19], "width": 1, "gap": 19, "colors": ["#0b0d1499"] },
              { "kind": "gradient", "name": "gloss", "inset": [0, 0, 9, 0], "colors": ["#ffffff26", "#ffffff08"] },
            ] },
        ] },
      ],
    }
    """
}
