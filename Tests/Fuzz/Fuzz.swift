import RetroExport

/// libFuzzer's entry. `.scripts/fuzz` compiles it together with the tool's sources. Nothing here writes a file.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let input = UnsafeBufferPointer(start: start, count: count)
  let bytes = Array(input.dropFirst())
  // An input's first byte chooses the parser: the digits do, in their order, and then the colon.
  switch ((input.first ?? 0) &- UInt8(ascii: "0")) % 11 {
  case 8: readRequests(bytes)
  case 9: editDocument(bytes)
  case 10: readUpload(bytes)
  case let parser: try? parse(String(decoding: bytes, as: UTF8.self), as: parser)
  }
  return 0
}

/// Each parser may throw, but what it accepts must be usable.
private func parse(_ text: String, as parser: UInt8) throws {
  switch parser {
  case 0:
    let color = try Color(css: text)
    precondition((try? color.validate()) != nil && (try? Color(css: color.css)) != nil)
  case 1:
    let timeline = try Timeline(steps: [Timeline.Step(parsing: text)])
    precondition((0...1).contains(timeline.value(at: timeline.end / 2)))
  case 2:
    guard let pattern = try FilePattern(parsing: text) else { return }
    precondition(pattern.name(for: 7) != pattern.name(for: 8))
  case 4:
    _ = [0, 0.37, 1].map { LabelTemplate(text).text(at: $0, in: -25...1e12) }
    precondition((try? Double(parsingRatio: text))?.isNaN != true)
  case 5:
    for format in PaletteText.allCases { _ = try? ColorTable(palette: format.colors(in: Array(text.utf8))) }
  case 6:
    try update(with: text)
  case 7:
    try draw(PathData(parsing: text))
  default:
    try readOptions(text.split(separator: " ").map(String.init))
  }
}

/// Whatever path data is accepted must draw, or be refused before it reaches Cairo.
private func draw(_ data: PathData) throws {
  var path = PathLayer(data)
  path.strokeWidth = 2
  path.traces = true
  do {
    _ = try Scene(size: Size(width: 24, height: 24)) { path }.bitmap(value: 0.7)
  } catch let error as RetroBarError {
    precondition(!error.description.contains("Cairo"))
  }
}

/// What an update gives must draw, and be a document that reads back.
private func update(with text: String) throws {
  // No input may name a file to read.
  guard !["path", "file", "palette", "\\"].contains(where: { text.lowercased().contains($0) }) else { return }
  let scene = try Scene(theme: "fighter").updated(with: text, registry: .standard).scene
  let document = try scene.json()
  let size = try scene.pixelSize()
  precondition((try? Scene(json: document)) != nil)
  if size.width * size.height < 100_000 { _ = try scene.bitmap(value: 0.1, time: 1) }
}

private func readOptions(_ words: [String]) throws {
  let arguments = try Arguments(words[...], for: .sheet)
  // The theme is named here, so that no input is taken for a file to read.
  let scene = try arguments.scene(named: "classic", allowingScales: true)
  _ = try (arguments.jobs(), scene.pixelSize())
  guard let last = try arguments.frames(of: scene).last else { preconditionFailure("a job has no frames") }
  _ = try scene.composition(at: Moment(value: last.value, time: last.time))
}
