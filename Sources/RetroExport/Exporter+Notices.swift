import RetroProgressBar

extension Exporter {
  func reportWarnings(for frames: FrameSequence) {
    let samples = [frames.startIndex, frames.startIndex + frames.count / 2, frames.endIndex - 1]
    for warning in scene.warnings(at: samples.map { frames[$0].moment }) { onNotice(warning) }
    if let warning = loopWarning(for: frames) { onNotice(warning) }
  }

  /// Warns if the layers' periods do not divide the longest one, and the combined loop is so long that its frames are
  /// too sparse for smooth motion.
  private func loopWarning(for frames: FrameSequence) -> String? {
    let periods = Set(scene.periods).sorted()
    guard let phases = frames.framesInLoop, let loop = scene.period, let longest = periods.last,
      loop > 1.5 * longest, Double(phases) / loop < 20,
      let odd = periods.first(where: { abs(longest.remainder(dividingBy: $0)) > 1e-6 })
    else { return nil }
    return
      "the periods of \(periods.map(\.brief).joined(separator: " and ")) s meet only after \(loop.brief) s, so this loop has "
      + "\((Double(phases) / loop).brief) frames a second and jumps; change \(odd.brief) to \(((longest / (longest / odd).rounded() * 1e12).rounded() / 1e12).plain), which fits"
  }

  /// Reports stale files whose names match this export's, because some loaders read a whole folder.
  func reportLeftovers(in folder: FilePath, where isStale: (String) -> Bool) {
    var count = 0
    var range: (first: String, last: String)?
    func precedes(_ first: String, _ second: String) -> Bool { (first.utf8.count, first) < (second.utf8.count, second) }
    folder.forEachEntry { name in
      guard isStale(name) else { return }
      count += 1
      let (first, last) = range ?? (name, name)
      range = (precedes(name, first) ? name : first, precedes(last, name) ? name : last)
    }
    guard let range else { return }
    let names = count == 1 ? range.first.quoted : "\(range.first.quoted) to \(range.last.quoted)"
    onNotice(
      "\(folder.string.quoted) still holds \(count) stale \(count == 1 ? "file" : "files") of the same pattern (\(names)); "
        + "remove what an earlier export left, or a loader may pick it up")
  }
}
