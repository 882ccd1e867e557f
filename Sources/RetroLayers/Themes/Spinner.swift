extension Themes {
  /// Twelve spokes that fade as they step round, or light in turn with a value.
  static let spinner: String = """
    {
      "version": 1, "size": [64, 64], "exactFill": true, "indeterminate": "untilValue",
      "color": "#7d828c", "trackColor": "#8080802e",
      "layers": [
        { "kind": "group", "name": "wheel", "value": 1, "visible": "indeterminate",
          "mask": \(spinnerHub),
          "layers": [
            { "kind": "arc", "name": "spokes", "thickness": null, "segments": 12, "gap": 15,
              "colors": [{ "base": "progress", "opacity": 0.12 }, { "base": "progress", "opacity": 0.4 }, "progress"],
              "start": { "curve": "hold", "byTime": [
                [0, 15], [0.08, 45], [0.16, 75], [0.24, 105], [0.32, 135], [0.4, 165], [0.48, 195], [0.56, 225],
                [0.64, 255], [0.72, 285], [0.8, 315], [0.88, 345], [0.96, 15],
              ] } },
          ] },
        // The value is held at each twelfth, so that a spoke lights whole.
        { "kind": "group", "name": "dial", "visible": "determinate",
          "value": { "curve": "hold", "byValue": [
            [0, 0], [1e-6, 0.083], [0.1666, 0.1666], [0.25, 0.25], [0.3333, 0.3333], [0.4166, 0.4166], [0.5, 0.5],
            [0.5833, 0.5833], [0.6666, 0.6666], [0.75, 0.75], [0.8333, 0.8333], [0.9166, 0.9166], [1, 1],
          ] },
          "mask": \(spinnerHub),
          "layers": [
            { "kind": "arc", "name": "unlit", "value": 1, "colors": ["track"],
              "start": -15, "thickness": null, "segments": 12, "gap": 15 },
            { "kind": "arc", "name": "lit", "start": -15, "thickness": null, "segments": 12, "gap": 15 },
          ] },
      ],
    }
    """

  /// A mask that clears the middle of the wheel. It is pinned to the largest square in the frame, so
  /// that it stays round.
  private static let spinnerHub: String = """
    { "kind": "gradient", "shape": "radial", "colors": ["clear", "black"], "locations": [0.44, 0.5], "pins": \(pinsToFit(aspect: 1)) }
    """
}
