import RetroExport

/// The page's files, which are compiled in. No request leads to the file system.
enum Page {
  private static let files: [String: [UInt8]] = [
    "": PackageResources.editor_html,
    "editor.css": PackageResources.editor_css,
    "shared.css": Preview.sharedStyle,
    "shared.js": Preview.sharedScript,
    "colors.js": PackageResources.colors_js,
    "dialogs.js": PackageResources.dialogs_js,
    "dom.js": PackageResources.dom_js,
    "fields.js": PackageResources.fields_js,
    "inspector.js": PackageResources.inspector_js,
    "layers.js": PackageResources.layers_js,
    "main.js": PackageResources.main_js,
    "player.js": PackageResources.player_js,
    "schema.js": PackageResources.schema_js,
    "source.js": PackageResources.source_js,
    "stage.js": PackageResources.stage_js,
    "store.js": PackageResources.store_js,
    "transport.js": PackageResources.transport_js,
    "tree.js": PackageResources.tree_js,
  ]

  static func response(for name: String) -> Response? {
    let type = ["css": "css", "js": "javascript"][FilePath(name).suffix] ?? "html"
    return files[name].map { Response(type: "text/\(type); charset=utf-8", body: $0) }
  }
}
