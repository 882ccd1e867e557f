import RetroExport

/// An export request from the page. It contains no paths or raw options, so the page cannot choose where files go.
struct Export: Decodable {
  enum Kind: String, Decodable {
    case still, sheet, animation, rig
  }

  let kind: Kind
  /// A file extension or, for a sheet or a rig, the value of `--for`.
  let format: String
  let scale: Double
  /// The number of frames in a sheet.
  let count: Int
  /// The options that an error about a rig's bounds suggests.
  let omitsMarquee: Bool?
  let isInexact: Bool?
  let frameRequest: FrameRequest

  /// The formats of each kind, for the page to offer.
  static let formats: [Kind: [String]] = [
    .still: ["png", "svg", "pdf"], .sheet: SheetFormat.all.map(\.name),
    .animation: ["apng", "gif", "webp", "webm", "mov", "mp4"],
    .rig: ["js"] + RigFormat.all.map(\.name).filter { $0 != "js" },
  ]

  /// The download's name without its extension. Sheets and rigs get a suffix, so that their JSON files do not have the
  /// same name as the scene's file.
  func stem(for file: FilePath) -> String { file.stem + (kind == .sheet || kind == .rig ? "-\(kind)" : "") }

  /// The `retrobar` arguments that read `scene` from `file` and export it into `folder`.
  func arguments(for scene: Scene, in file: FilePath, writingTo folder: FilePath) throws -> [String] {
    guard Self.formats[kind]?.contains(format) == true else {
      throw RetroBarError.unknown("format", format, among: Self.formats[kind] ?? [])
    }
    let command: String
    var options = scale == scene.scale ? [] : ["--scale", scale.plain]
    // A game sets a rig's values, so a state or an effect that was only being looked at must not become its start.
    if kind != .rig { options += frameRequest.settingOptions(for: scene) }
    switch kind {
    case .still:
      command = "render"
      options += frameRequest.valueOptions(for: scene) + ["--time", frameRequest.time.plain]
    case .sheet:
      command = "sheet"
      options += [scene.isIndeterminate ? "--phases" : "--values", String(count), "--for", format]
    case .animation:
      command = "animate"
      options += frameRequest.jumps.isEmpty ? [] : frameRequest.valueOptions(for: scene)
    case .rig:
      command = "rig"
      options += ["--for", format]
      if omitsMarquee == true { options.append("--no-marquee") }
      if isInexact == true { options.append("--inexact") }
    }
    let output = folder.appending(stem(for: file) + "." + (kind == .sheet || kind == .rig ? "png" : format))
    return [command, Self.operand(file)] + options + ["-o", Self.operand(output)]
  }

  /// The path, prefixed with `./` if it could be mistaken for an option or a theme.
  private static func operand(_ path: FilePath) -> String {
    path.string.hasPrefix("-") || Scene.themeNames.contains(path.string.normalized) ? "./" + path.string : path.string
  }
}
