import RetroProgressBar

extension SheetFormat {
  /// A style sheet: a class for each value, or a `steps()` animation.
  public static let css: SheetFormat = SheetFormat(
    name: "css", suffix: "css", arrangement: .stripIfItFits, isAtlas: isStyleSheet
  ) { atlas, staging in
    if atlas.members.count > 1 { try Atlas.checkAreDistinct(atlas.members.flatMap(atlas.classNames)) }
    try staging.addText(named: atlas.stem + ".css") { emit in
      for member in atlas.members {
        try emit(atlas.baseRule(for: member))
        if case .values = member.sequence.kind {
          for frame in member.range {
            try emit(".\(identifier(atlas.name(of: frame))) { \(atlas.position(of: frame)) }\n")
          }
        } else {
          for animation in member.animations { try atlas.writeRules(for: animation, of: member.sequence, to: emit) }
        }
      }
    }
  }
}

extension Atlas {
  private func length(_ pixels: Int) -> String { "\((Double(pixels) / scale).plain)px" }

  fileprivate func classNames(of member: Member) -> [String] {
    let inner =
      if case .values = member.sequence.kind { member.range.map(name(of:)) } else {
        member.loops.map(\.name)
      }
    return ([member.name] + inner).map { $0.replacing(" ", with: "-") }
  }

  fileprivate func position(of frame: Int) -> String {
    "background-position: \(length(-rect(of: frame).x)) \(length(-rect(of: frame).y));"
  }

  fileprivate func baseRule(for member: Member) -> String {
    """
    .\(identifier(member.name)) {
      display: inline-block;
      width: \(length(rect(of: member.range.lowerBound).width));
      height: \(length(rect(of: member.range.lowerBound).height));
      background: url("\(pages[0].image.percentEncoded)") no-repeat;
      background-size: \(length(pages[0].width)) \(length(pages[0].height));
      \(position(of: member.range.lowerBound))
    }

    """
  }

  fileprivate func writeRules(for animation: Animation, of sequence: FrameSequence, to emit: (String) throws -> Void)
    throws
  {
    let range = animation.range
    let start = animation.range.lowerBound
    let first = rect(of: start)
    let pitch = range.count > 1 ? rect(of: start + 1).y - rect(of: start).y : 0
    // A strip can be animated with one `steps()` function; a grid needs a keyframe for each frame.
    let isStrip =
      pitch > 0 && range.allSatisfy { rect(of: $0).x == first.x && rect(of: $0).y == first.y + ($0 - start) * pitch }
    let timing = isStrip ? "steps(\(range.count), jump-none)" : "steps(1)"
    let seconds = (Double(range.count) / sequence.framesPerSecond * 1e6).rounded() / 1e6
    // Prefixed, so that a name such as "none" or "infinite" is not read as a keyword.
    let motion = identifier("play-" + animation.name)
    let ending = sequence.framesInLoop == nil ? "forwards" : "infinite"
    try emit(
      ".\(identifier(animation.name)) { animation: \(motion) \(seconds.plain)s \(timing) \(ending); }\n@keyframes \(motion) {\n"
    )
    for frame in range.prefix(isStrip ? 1 : range.count) {
      try emit("  \((Double(frame - start) * 100 / Double(range.count)).plain)% { \(position(of: frame)) }\n")
    }
    try emit("  100% { \(position(of: range.upperBound - 1)) }\n}\n")
  }
}

private func isStyleSheet(_ file: FilePath, image: String) -> Bool {
  file.isText(
    containing: ["background: url(\"\(image.percentEncoded)\") no-repeat;", "background-size: "],
    linesMatching: [
      "* { background-position: *px *px; }", ".* {", "display: inline-block;", "width: *px;", "height: *px;",
      "background: url(*) no-repeat;", "background-size: *px *px;", "background-position: *px *px;", "}",
      ".* { animation: play-*; }", "@keyframes play-* {",
    ])
}

/// Escapes a name as a CSS identifier. A space becomes a dash, since a class name cannot contain one.
private func identifier(_ name: String) -> String {
  name.unicodeScalars.map { $0 == " " ? "-" : $0 }.enumerated().map { index, scalar in
    let isLetter = scalar.isASCII && scalar.properties.isAlphabetic || scalar == "_"
    let isSafe = isLetter || index > 0 && (("0"..."9").contains(scalar) || scalar == "-")
    return isSafe ? String(scalar) : "\\\(String(scalar.value, radix: 16)) "
  }.joined()
}
