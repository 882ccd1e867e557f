import CRetroEmbedded
import RetroExport

/// The page's static files. They are compiled in, so serving them never touches the file system.
enum Page {
  static func response(for name: String) -> Response? {
    let text: UnsafePointer<UInt8>? =
      switch name {
      case "shared.css": retro_embedded_shared_css
      case "shared.js": retro_embedded_shared_js
      default: retro_embedded_editor_file(name.isEmpty ? "editor.html" : name)
      }
    let type: String = ["css": "css", "js": "javascript"][FilePath(name).suffix] ?? "html"
    return text.map { Response(type: "text/\(type); charset=utf-8", body: [UInt8](embedded: $0)) }
  }
}
