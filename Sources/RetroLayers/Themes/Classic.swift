extension Themes {
  /// The original iOS bar.
  static let classic: String = """
    {
      "version": 1, "size": [320, 20], "cornerRadius": null, "borderWidth": 2,
      "color": "#007aff", "trackColor": "#ffffff", "borderColors": ["#808080", "#ffffff"],
      "layers": [
        { "kind": "background", "name": "background", "layers": [
          { "kind": "innerShadow", "name": "innerShadow" },
          { "kind": "borderGradient", "name": "borderGradient" },
        ] },
        { "kind": "progressBackground", "name": "progressBackground",
          "mask": { "kind": "progressMask", "name": "progressMask" },
          "layers": [
            { "kind": "shimmer", "name": "shimmer" },
            { "kind": "glare", "name": "glare" },
          ] },
      ],
    }
    """
}
