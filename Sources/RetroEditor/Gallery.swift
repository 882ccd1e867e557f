import RetroExport
import RetroPlatform

/// The documents that a new bar can start from.
enum Gallery {
  private static let plain: String = """
    {
      "version": 1,
      "size": [240, 24],
      "cornerRadius": 4,
      "trackColor": "#2b2f3a",
      "layers": [
        { "kind": "color", "name": "well", "color": "track" },
        { "kind": "color", "name": "level", "within": "fill" }
      ]
    }

    """

  /// A start for a bar that is made of the user's own pictures.
  private static let empty: String = """
    {
      "version": 1,
      "size": [240, 24],
      "exactFill": true,
      "snapToPixels": true,
      "layers": []
    }

    """

  static func document(theme: String) -> String { "{\n  \"version\": 1,\n  \"theme\": \"\(theme)\"\n}\n" }

  static func entries() throws -> JSON {
    let starts = [("plain", plain), ("empty", empty)] + Scene.themeNames.map { ($0, document(theme: $0)) }
    return .array(
      try starts.map { name, text in
        var scene = try Scene(json: text)
        scene.scale *= 2
        // A theme whose font is missing can still be chosen.
        let picture = (try? scene.bitmap(value: 0.6, time: 0.6).png()) ?? []
        return ["name": .string(name), "text": .string(text), "picture": .string(Data(picture).base64EncodedString())]
      })
  }
}
