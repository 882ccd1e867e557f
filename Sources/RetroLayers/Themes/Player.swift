extension Themes {
  /// An early media player's seek bar: a buffer, a knob that overhangs its groove, and two clocks.
  static let player: String = """
    {
      "version": 1, "size": [320, 44], "exactFill": true, "range": [0, 215], "values": { "buffer": 0.8 },
      "cornerRadius": 6, "borderWidth": 2, "trackInset": 15, "marqueeWidth": 0.2,
      "color": "#35c8f0", "trackColor": "#10141c", "borderColors": ["#8d97ab", "#1b202b"],
      "layers": [
        { "kind": "gradient", "name": "case", "colors": ["#566076", "#2c3342"] },
        { "kind": "borderGradient", "name": "border" },
        { "kind": "color", "name": "groove", "color": "track", "within": "track", "cornerRadius": null,
          "shadow": { "color": "#ffffff40", "blur": 0, "offset": [0, 1] },
          "pins": [{ "anchor": "centerY", "to": "bar", "multiplier": 0.64 }, { "anchor": "height", "to": "bar", "multiplier": 0.18 }],
          "layers": [
            { "kind": "color", "name": "buffered", "value": "buffer", "visible": "determinate",
              "color": { "base": "progress", "opacity": 0.28 }, "pins": [{ "anchor": "right", "to": "fill" }] },
          ] },
        // Not a sublayer of the groove, whose shadow would then be blurred again for every value.
        { "kind": "group", "within": "groove", "cornerRadius": null,
          "layers": [
            { "kind": "gradient", "name": "played", "pins": [{ "anchor": "left", "to": "fill" }, { "anchor": "right", "to": "fill" }],
              "colors": [{ "base": "progress", "lighten": 0.35 }, "progress", { "base": "progress", "darken": 0.3 }] },
          ] },
        { "kind": "label", "name": "elapsed", "text": "{value:clock}", "alignment": "left", "within": "track",
          "font": "5x7", "fontSize": 24, "shrinks": true, "color": { "base": "progress", "lighten": 0.3 },
          "pins": [{ "anchor": "centerY", "to": "bar", "multiplier": 1.48 }, { "anchor": "height", "to": "bar", "multiplier": 0.24 }] },
        { "kind": "label", "name": "remaining", "text": "-{remaining:clock}", "alignment": "right", "within": "elapsed",
          "font": "5x7", "fontSize": 24, "shrinks": true, "color": "#c5ccda" },
        { "kind": "gradient", "name": "knob", "visible": "determinate", "cornerRadius": null, "colors": ["#ffffff", "#aab2c2"],
          "shadow": { "color": "#000000b3", "blur": 0.75, "offset": [0, 1] },
          "pins": [
            { "anchor": "centerX", "to": "fill", "toAnchor": "right" }, { "anchor": "centerY", "to": "groove" },
            { "anchor": "width", "to": "groove", "toAnchor": "height", "multiplier": 2 }, { "anchor": "height", "to": "groove", "multiplier": 2 },
          ] },
      ],
    }
    """
}
