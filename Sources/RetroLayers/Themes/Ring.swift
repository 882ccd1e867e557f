extension Themes {
  /// The classic bar's gloss and shimmer, as a ring with round caps.
  static let ring: String = """
    {
      "version": 1, "size": [64, 64], "exactFill": true, "minimumFill": 8, "color": "#007aff", "trackColor": "#ffffff",
      "layers": [
        { "kind": "gradient", "name": "rim", "colors": ["#8a8a8a", "#d0d0d0"],
          "mask": { "kind": "arc", "value": 1, "thickness": 10, "colors": ["black"] } },
        { "kind": "gradient", "name": "well", "colors": [{ "base": "track", "darken": 0.16 }, "track"],
          "mask": { "kind": "arc", "value": 1, "inset": 1, "colors": ["black"] } },
        { "kind": "gradient", "name": "body",
          "colors": [{ "base": "progress", "lighten": 0.2 }, "progress", { "base": "progress", "darken": 0.3 }],
          "mask": { "kind": "arc", "name": "arc", "inset": 1, "caps": "round", "colors": ["black"] },
          "layers": [
            { "kind": "arc", "name": "glare", "value": 1, "inset": 1.5, "thickness": 3.5, "colors": ["#ffffff4d"] },
            { "kind": "shimmer", "name": "shimmer", "coversFrame": true, "bandWidth": 0.6, "glow": 0 },
          ] },
      ],
    }
    """
}
