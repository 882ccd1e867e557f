extension Themes {
  /// Windows 95: navy blocks, two thirds as wide as they are high, in a sunken grey well.
  static let win95: String = """
    {
      "version": 1, "size": [320, 20], "trackInset": 3, "snapToPixels": true, "marqueePeriod": 2,
      "color": "#000080", "trackColor": "#c0c0c0", "borderColors": ["#000000"],
      "layers": [
        { "kind": "background", "name": "face" },
        { "kind": "bevel", "name": "outerEdge", "within": "track", "inset": -3, "dark": "#808080", "light": "#ffffff" },
        { "kind": "bevel", "name": "innerEdge", "within": "track", "inset": -2, "dark": "#000000", "light": "#dfdfdf" },
        { "kind": "borderGradient", "name": "border" },
        { "kind": "tile", "name": "blocks", "within": "track", "width": 0, "aspect": 0.66, "gap": 2, "advancesInBlocks": true },
      ],
    }
    """
}
