extension Themes {
  /// Windows XP: shaded green blocks in a white well with a dark, rounded rim.
  static let xp: String = """
    {
      "version": 1, "size": [320, 20], "cornerRadius": 4, "borderWidth": 2, "trackInset": 2, "snapToPixels": true,
      "marqueeWidth": 0.16, "marqueePeriod": 2,
      "color": "#2ed331", "trackColor": "#ffffff", "borderColors": ["#686868"],
      "layers": [
        { "kind": "background", "name": "well" },
        { "kind": "innerShadow", "name": "shade", "color": "#00000059", "blur": 0.7, "offset": 1.5 },
        { "kind": "borderGradient", "name": "border" },
        { "kind": "gradient", "name": "blocks", "within": "track", "locations": [0, 0.25, 0.5, 0.62, 0.85, 1],
          "colors": [
            { "base": "progress", "lighten": 0.52, "darken": 0.05 }, { "base": "progress", "lighten": 0.22, "darken": 0.1 },
            "progress", "progress", { "base": "progress", "lighten": 0.2, "darken": 0.1 },
            { "base": "progress", "lighten": 0.42, "darken": 0.07 },
          ],
          "mask": { "kind": "tile", "name": "blockMask", "inset": [0, 1, 0, 1], "colors": ["black"],
            "width": 0, "aspect": 0.55, "gap": 2, "advancesInBlocks": true } },
      ],
    }
    """
}
