import RetroExport

/// libFuzzer's entry. `.scripts/fuzz` compiles it together with the tool's sources. Nothing here writes a file.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzz(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let text = String(decoding: UnsafeBufferPointer(start: start, count: count), as: UTF8.self)
  if let color = try? Color(css: text) {
    precondition((try? color.validate()) != nil && (try? Color(css: color.css)) != nil)
  }
  if let timeline = try? Timeline(steps: [Timeline.Step(parsing: text)]) {
    precondition((0...1).contains(timeline.value(at: timeline.end / 2)))
  }
  if let pattern = try? FilePattern(parsing: text) {
    precondition(pattern.name(for: 7) != pattern.name(for: 8))
  }
  try? readOptions(text.split(separator: " ").map(String.init))
  return 0
}

private func readOptions(_ words: [String]) throws {
  let arguments = try Arguments(words[...], for: .sheet)
  // The theme is named here, so that no input is taken for a file to read.
  let scene = try arguments.scene(named: "classic", allowingScales: true)
  _ = try (arguments.jobs(), scene.pixelSize())
  guard let last = try arguments.frames(of: scene).last else { preconditionFailure("a job has no frames") }
  _ = try scene.composition(value: last.value, time: last.time)
}
