import RetroProgressBar

/// Cuts a series of pictures into crops of a reference, stretched lines, and patches that are stored once each.
final class Cutter {
  private enum Part {
    case crop(PixelRect)
    case patch(source: PixelRect, target: PixelRect)

    /// In pixels of the atlas, of which a piece also takes its border.
    var cost: Int {
      guard case .patch(let source, _) = self else { return Cutter.quadCost }
      return Cutter.quadCost + source.grown(by: 1).area
    }
  }

  /// Which lines of a rectangle are as in the reference, and which are as the line before.
  private struct Lines {
    var areInReference: [Bool]
    var areRepeats: [Bool]
  }

  /// The pixels that one more quad must save.
  private static let quadCost: Int = 150

  /// The pixels of all the pieces so far.
  private(set) var storedPixels: Int = 0
  private var pieces: Set<Piece> = []
  private var reference: (picture: Picture, box: PixelRect, piece: Piece)?
  private var last: (picture: Picture, quads: [Quad])?
  /// The pixels that a fresher reference would have saved.
  private var waste: Int = 0

  func quads(of picture: Picture) -> [Quad] {
    if let last, last.picture == picture { return last.quads }
    let box = picture.extent()
    if !box.isEmpty, reference == nil || waste > box.area {
      reference = (picture, box, store(picture.cropped(to: box)))
      waste = 0
    }
    let storedBefore = storedPixels
    let quads = parts(of: picture, in: box).compactMap { quad(for: $0, of: picture) }
    if let last { waste += max(storedPixels - storedBefore - picture.change(from: last.picture).area, 0) }
    last = (picture, quads)
    return quads
  }

  func store(_ picture: Picture) -> Piece {
    let (isNew, piece) = pieces.insert(Piece(picture))
    if isNew { storedPixels += picture.pixels.count }
    return piece
  }

  private func quad(for part: Part, of picture: Picture) -> Quad? {
    switch part {
    case .crop(let rect):
      return reference.map { Quad(piece: $0.piece, source: rect.moved(x: -$0.box.x, y: -$0.box.y), target: rect) }
    case .patch(let source, let target):
      return Quad(store(picture.cropped(to: source)), over: target)
    }
  }

  private func parts(of picture: Picture, in area: PixelRect) -> [Part] {
    let box = picture.extent(in: area)
    guard !box.isEmpty else { return [] }
    let lines = lines(of: picture, in: box)
    guard lines.rows.areInReference.contains(false) else { return [.crop(box)] }
    var source = box
    if lines.columns.areRepeats.dropFirst().allSatisfy(\.self) { source.width = 1 }
    if lines.rows.areRepeats.dropFirst().allSatisfy(\.self) { source.height = 1 }
    let whole = Part.patch(source: source, target: box)
    guard whole.cost > 3 * Self.quadCost else { return [whole] }

    let columns = bestRun(in: lines.columns, of: box, storedAs: source, .columns)
    let rows = bestRun(in: lines.rows, of: box, storedAs: source, .rows)
    let best = rows.saving > columns.saving ? rows : columns
    // A needle or a ring has no plain line, but its halves may have.
    guard best.saving > 0 || source == box && lines.sparePixels > 4 * Self.quadCost else { return [whole] }
    let split = (best.saving > 0 ? best.areas : box.halves).flatMap { parts(of: picture, in: $0) }
    return split.reduce(0) { $0 + $1.cost } < whole.cost ? split : [whole]
  }

  /// Splits round the longest run of lines that needs no patch.
  private func bestRun(in lines: Lines, of box: PixelRect, storedAs source: PixelRect, _ axis: Axis) -> (
    areas: [PixelRect], saving: Int
  ) {
    let all = box[axis]
    let crops = all.runs { lines.areInReference[$0 - all.lowerBound] }
    let repeats = all.runs { lines.areRepeats[$0 - all.lowerBound] }.map { $0.lowerBound - 1..<$0.upperBound }
    guard source[axis].count > 1, let run = (crops + repeats).max(by: { $0.count < $1.count }) else { return ([], 0) }
    let areas = box.split(around: run, axis)
    return (areas, run.count * source.grown(by: 1)[axis.other].count - (areas.count - 1) * Self.quadCost)
  }

  /// Spare pixels are those that are clear, or as in the reference.
  private func lines(of picture: Picture, in box: PixelRect) -> (columns: Lines, rows: Lines, sparePixels: Int) {
    var columnChanges = [UInt32](repeating: 0, count: box.width)
    var rowRepeats: [Bool] = []
    var sparePixels = 0
    let known = (reference?.picture ?? picture).pixels
    for y in box[.rows] {
      let start = y * picture.width + box.x
      let above = y > box.y ? start - picture.width : start
      var changes: UInt32 = 0
      var left = picture.pixels[start]
      for x in 0..<box.width {
        let pixel = picture.pixels[start &+ x]
        changes |= pixel ^ picture.pixels[above &+ x]
        columnChanges[x] |= pixel ^ left
        sparePixels &+= pixel == 0 || pixel == known[start &+ x] ? 1 : 0
        left = pixel
      }
      rowRepeats.append(y > box.y && changes == 0)
    }
    columnChanges[0] = 1
    let matches = picture.lines(in: box, matching: known)
    return (
      Lines(areInReference: matches.columns, areRepeats: columnChanges.map { $0 == 0 }),
      Lines(areInReference: matches.rows, areRepeats: rowRepeats), sparePixels
    )
  }
}

extension Picture {
  /// Filtering reaches a pixel past a crop, so a line matches only if all that is beside it does too.
  fileprivate func lines(in box: PixelRect, matching known: [UInt32]) -> (columns: [Bool], rows: [Bool]) {
    let near = box.grown(by: 1).intersection(bounds)
    var columnMisses = [UInt32](repeating: 0, count: box.width + 2)
    var rowMisses = [UInt32](repeating: 0, count: box.height + 2)
    for y in near[.rows] {
      var misses: UInt32 = 0
      for x in near[.columns] {
        let miss = pixels[y &* width &+ x] ^ known[y &* width &+ x]
        misses |= miss
        columnMisses[x &- box.x &+ 1] |= miss
      }
      rowMisses[y - box.y + 1] = misses
    }
    func matches(_ misses: [UInt32]) -> [Bool] {
      (2..<misses.count).map { (last: Int) -> Bool in misses[last - 2] | misses[last - 1] | misses[last] == 0 }
    }
    return (matches(columnMisses), matches(rowMisses))
  }
}
