import RetroProgressBar

/// How a flip-book's frames are stored: trimmed alike, and with a run of lines that repeats in them all folded into one.
struct Folding {
  private let box: PixelRect
  private var folds: [Axis: Range<Int>] = [:]

  init(of frames: [Picture]) {
    box = frames.extent
    for axis in Axis.allCases {
      let repeats = box[axis].dropFirst().runs { line in
        frames.allSatisfy {
          $0.cropped(to: box.limited(to: line..<line + 1, axis))
            == $0.cropped(to: box.limited(to: line - 1..<line, axis))
        }
      }
      // An equal line stays on either side, for filtering to find.
      let fold = repeats.max { $0.count < $1.count }?.dropLast()
      if let fold, fold.count > max(box[axis].count / 3, 2) { folds[axis] = fold }
    }
  }

  func folded(_ frame: Picture) -> Picture {
    let parts = quads(for: Quad(source: box, target: box))
    let size = parts.reduce(PixelRect.zero) { $0.union($1.source) }
    var picture = Picture(width: size.width, height: size.height)
    for part in parts { picture.paint(frame, from: part.target, to: part.source) }
    return picture
  }

  /// The quads that draw from a folded frame what `quad` draws from a whole one.
  func quads(for quad: Quad) -> [Quad] {
    Axis.allCases.reduce([quad]) { quads, axis in quads.flatMap { split($0, axis) } }
  }

  private func split(_ quad: Quad, _ axis: Axis) -> [Quad] {
    let all = box[axis]
    let fold = folds[axis] ?? all.upperBound..<all.upperBound
    let source = quad.source[axis]
    let target = quad.target[axis]
    func placed(_ line: Int) -> Int {
      target.lowerBound + (2 * (line - source.lowerBound) * target.count + source.count) / (2 * source.count)
    }
    func stored(_ line: Int) -> Int {
      line - all.lowerBound - (line - fold.lowerBound).clamped(to: 0...max(fold.count - 1, 0))
    }
    return [all.lowerBound..<fold.lowerBound, fold, fold.upperBound..<all.upperBound].compactMap { band in
      let lines = band.clamped(to: source)
      guard placed(lines.lowerBound) < placed(lines.upperBound) else { return nil }
      var part = quad
      part.source[axis] = stored(lines.lowerBound)..<stored(lines.upperBound - 1) + 1
      part.target[axis] = placed(lines.lowerBound)..<placed(lines.upperBound)
      return part
    }
  }
}
