import CRetroEmbedded
import RetroExport

/// The page's static files. They are compiled in, so serving them never touches the file system.
enum Page {
  private static var files: [String: UnsafePointer<UInt8>] {
    [
      "": retro_embedded_editor_html,
      "editor.css": retro_embedded_editor_css,
      "shared.css": retro_embedded_shared_css,
      "shared.js": retro_embedded_shared_js,
      "colors.js": retro_embedded_colors_js,
      "dialogs.js": retro_embedded_dialogs_js,
      "dom.js": retro_embedded_dom_js,
      "fields.js": retro_embedded_fields_js,
      "inspector.js": retro_embedded_inspector_js,
      "layers.js": retro_embedded_layers_js,
      "main.js": retro_embedded_main_js,
      "player.js": retro_embedded_player_js,
      "schema.js": retro_embedded_schema_js,
      "source.js": retro_embedded_source_js,
      "stage.js": retro_embedded_stage_js,
      "store.js": retro_embedded_store_js,
      "transport.js": retro_embedded_transport_js,
      "tree.js": retro_embedded_tree_js,
    ]
  }

  static func response(for name: String) -> Response? {
    let type = ["css": "css", "js": "javascript"][FilePath(name).suffix] ?? "html"
    return files[name].map { Response(type: "text/\(type); charset=utf-8", body: [UInt8](embedded: $0)) }
  }
}
