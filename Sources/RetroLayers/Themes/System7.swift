extension Themes {
  /// A one-bit bar: the fill's colour becomes a dither, and a barber's pole shows activity.
  static let system7: String = """
    {
      "version": 1, "size": [240, 16], "exactFill": true, "palette": "1-bit", "dither": true,
      "snapToPixels": true, "antialias": false, "borderWidth": 2, "marqueePeriod": 1,
      "color": "#606060", "trackColor": "#ffffff", "borderColors": ["#000000"],
      "layers": [
        { "kind": "background", "name": "paper" },
        { "kind": "color", "name": "tone", "within": "fill", "visible": "determinate", "layers": [
          { "kind": "color", "name": "edge", "color": "#000000", "pins": [{ "anchor": "right" }, { "anchor": "width", "constant": 1 }] },
        ] },
        { "kind": "tile", "name": "pole", "within": "track", "visible": "indeterminate",
          "width": 0, "aspect": 2.3, "slant": 45, "period": 1,
          "colors": ["#000000", "#000000", "track", "track", "progress", "progress", "track", "track"],
          "locations": [0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75, 1] },
        { "kind": "borderGradient", "name": "border" },
      ],
    }
    """
}
