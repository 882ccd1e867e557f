extension Scene {
  /// The files that an export of the scene must not replace.
  package var inputFiles: [FilePath] {
    (usedFiles + origin.files).map(FilePath.init) + (documentPath.map { [$0] } ?? [])
  }

  /// The files that the scene uses: those that any kind of layer holds, has in a stop, or draws.
  package var usedFiles: [String] {
    let layers: [Layer] = ((try? tree.get().written) ?? []).map(\.layer)
    let stage: Stage? = try? Stage(self)
    let drawn: [Composition] = [0, 0.5, 1].flatMap {
      (try? stage?.compositionsOfEachLayer(at: Moment(value: $0, time: time))) ?? []
    }
    let held: [Any] = layers.flatMap { [$0.content] + $0.contentTracks.all.flatMap(\.stops) }
    let ofLayers: [String] = Set((held + drawn.map(\.drawing)).flatMap { files(in: $0) }).sorted()
    return ofLayers + origin.themeFiles + (palette?.path.map { [$0] } ?? [])
  }

  private func files(in value: Any, depth: Int = 4) -> [String] {
    switch value {
    case let image as ImageSource: [image.path]
    case let font as Font.File: [font.path]
    case let drawing as Drawing where !drawing.children.isEmpty: drawing.children.flatMap { files(in: $0) }
    case let drawing as Drawing: drawing.file.map { [$0] } ?? []
    case _ where depth > 0:
      Mirror(reflecting: value).children.prefix(Limits.stops).flatMap { files(in: $0.value, depth: depth - 1) }
    default: []
    }
  }
}

extension Drawing {
  /// The image or the font file of a leaf.
  fileprivate var file: String? {
    if case .fill(_, let paint) = content, case .image(let image) = paint.source { return image.tile.source.path }
    if case .image(let image) = content { return image.source.path }
    return textRuns.first?.font.file?.path
  }
}
