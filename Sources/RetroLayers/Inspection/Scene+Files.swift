extension Scene {
  /// The files that an export of the scene must not replace.
  package var inputFiles: [FilePath] {
    (usedFiles + origin.files).map(FilePath.init) + (documentPath.map { [$0] } ?? [])
  }

  /// The images, fonts, themes and palette that the scene uses.
  package var usedFiles: [String] {
    var files: [String] = settingsOfKinds.compactMap { ($0 as? ImageSource)?.path ?? ($0 as? Font.File)?.path }
    if hasCustomLayers { files += drawnFiles }
    return Set(files).sorted() + origin.themeFiles + (palette?.path.map { [$0] } ?? [])
  }

  /// The pictures that the keys of the scene's layers name.
  package var images: [ImageSource] { settingsOfKinds.compactMap { $0 as? ImageSource } }

  private var settingsOfKinds: [Any] {
    ((try? tree.get().declared) ?? []).map(\.layer).flatMap { layer in
      ((layer.content as? any LayerKind)?.propertyValues ?? []) + layer.keyedContent.all.flatMap(\.stops)
    }
  }

  /// Whether any layer is of a user-defined type. Such a layer may use files or values that no property table lists,
  /// which only drawing it can reveal.
  var hasCustomLayers: Bool {
    ((try? tree.get().declared) ?? []).contains { node in
      !LayerRegistry.standard.kinds.contains { $0 == type(of: node.layer.content) }
    }
  }

  private var drawnFiles: [String] {
    let evaluator: SceneEvaluator? = try? SceneEvaluator(self)
    let drawn: [Composition] = [0, 0.5, 1].flatMap {
      (try? evaluator?.compositionsOfEachLayer(at: Moment(value: $0, time: time))) ?? []
    }
    return drawn.flatMap(\.drawing.files)
  }
}

extension LayerKind {
  fileprivate var propertyValues: [Any] { Self.properties.compactMap { self[keyPath: $0.path] } }
}

extension Drawing {
  /// The images and font files of all the leaves.
  fileprivate var files: [String] {
    switch content {
    case .fill(_, let paint): if case .image(let image) = paint.source { [image.tile.source.path] } else { [] }
    case .image(let image): [image.source.path]
    case .text(let run): run.font.file.map { [$0.path] } ?? []
    default: children.flatMap(\.files)
    }
  }
}
