import RetroProgressBar

extension SheetFormat {
  /// A style sheet: a class for each value, or a `steps()` animation.
  public static let css: SheetFormat = SheetFormat(name: "css", arrangement: .stripIfItFits) { atlas in
    let (page, first) = (atlas.pages[0], atlas.frames[0].cell.rect)
    var rules = [
      """
      .\(identifier(atlas.name)) {
        display: inline-block;
        width: \(atlas.length(first.width));
        height: \(atlas.length(first.height));
        background: url("\(page.image.percentEncoded)") no-repeat;
        background-size: \(atlas.length(page.width)) \(atlas.length(page.height));
        \(atlas.position(of: first))
      }
      """
    ]
    if case .values = atlas.sequence.kind {
      rules += atlas.frames.map { ".\(identifier($0.name)) { \(atlas.position(of: $0.cell.rect)) }" }
    } else {
      rules += atlas.animations.map(atlas.rules)
    }
    return [(atlas.stem + ".css", rules.joined(separator: "\n") + "\n")]
  }
}

extension Atlas {
  fileprivate func length(_ pixels: Int) -> String { "\((Double(pixels) / scale).plain)px" }

  fileprivate func position(of cell: PixelRect) -> String {
    "background-position: \(length(-cell.x)) \(length(-cell.y));"
  }

  fileprivate func rules(for animation: Animation) -> String {
    let cells = frames[animation.range].map(\.cell.rect)
    let (first, last) = (cells[0], cells[cells.count - 1])
    let pitch = cells.count > 1 ? cells[1].y - first.y : 0
    let isStrip =
      pitch > 0 && cells.indices.allSatisfy { cells[$0].x == first.x && cells[$0].y == first.y + $0 * pitch }
    // A strip is stepped through evenly; a grid needs a keyframe for each frame.
    let keyframes: [(Double, PixelRect)] =
      isStrip ? [(0, first)] : cells.enumerated().map { (Double($0) * 100 / Double(cells.count), $1) }
    let timing = isStrip ? "steps(\(cells.count), jump-none)" : "steps(1)"
    let seconds = (Double(cells.count) / sequence.framesPerSecond * 1e6).rounded() / 1e6
    // Prefixed, so that a name such as "none" or "infinite" is not read as a keyword.
    let motion = identifier("play-" + animation.name)
    return """
      .\(identifier(animation.name)) { animation: \(motion) \(seconds.plain)s \(timing) \(loops ? "infinite" : "forwards"); }
      @keyframes \(motion) {
      \((keyframes + [(100, last)]).map { "  \($0.plain)% { \(position(of: $1)) }" }.joined(separator: "\n"))
      }
      """
  }
}

/// Escapes all that a CSS identifier cannot hold at its place. A space becomes a dash, since no class can have one.
private func identifier(_ name: String) -> String {
  name.unicodeScalars.map { $0 == " " ? "-" : $0 }.enumerated().map { index, scalar in
    let isLetter = scalar.isASCII && scalar.properties.isAlphabetic || scalar == "_"
    let isSafe = isLetter || index > 0 && (("0"..."9").contains(scalar) || scalar == "-")
    return isSafe ? String(scalar) : "\\\(String(scalar.value, radix: 16)) "
  }.joined()
}
