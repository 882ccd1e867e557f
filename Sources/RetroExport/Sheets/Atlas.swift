import RetroProgressBar

/// A finished sheet, as the formats describe it.
struct Atlas {
  struct Page {
    /// The file's name without its extension, which the page's own atlas shares.
    let stem: String
    let image: String
    let width: Int
    let height: Int
  }

  struct Cell: Hashable {
    let page: Int
    let rect: PixelRect
  }

  struct Frame {
    let name: String
    /// The frame's number within its animation.
    let number: Int
    let cell: Cell
  }

  struct Animation {
    let name: String
    /// Positions in the atlas's `frames`.
    var range: Range<Int>
  }

  let name: String
  let scale: Double
  let sequence: FrameSequence
  let pages: [Page]
  private(set) var frames: [Frame] = []
  private(set) var animations: [Animation] = []

  /// Numbers are padded with zeros, because some loaders sort names as text.
  init(name: String, scale: Double, sequence: FrameSequence, pages: [Page], cells: [Cell]) {
    self.name = name
    self.scale = scale
    self.sequence = sequence
    self.pages = pages
    func padded(_ number: Int, below count: Int) -> String { number.padded(to: String(count - 1).count) }
    for (number, cell) in zip(sequence.indices, cells) {
      var (animation, length) = (name, sequence.wholeCount)
      if case .loopPerValue(let phases) = sequence.kind {
        (animation, length) = ("\(name)_\(padded(number / phases, below: length / phases))", phases)
      }
      if animations.last?.name != animation {
        animations.append(Animation(name: animation, range: frames.count..<frames.count))
      }
      frames.append(
        Frame(name: "\(animation)_\(padded(number % length, below: length))", number: number % length, cell: cell))
      animations[animations.count - 1].range = animations[animations.count - 1].range.lowerBound..<frames.count
    }
  }

  /// The name of the atlas file, without its extension.
  var stem: String { pages[0].stem }

  var loops: Bool {
    switch sequence.kind {
    case .loop, .loopPerValue: true
    case .values, .timeline: false
    }
  }

  /// Refuses a name that no format could carry.
  static func checkName(_ name: String) throws {
    let isUnprintable = name.unicodeScalars.contains {
      $0.properties.generalCategory == .control || $0.properties.isNoncharacterCodePoint
    }
    guard !name.isEmpty, !isUnprintable else {
      throw RetroBarError("the name \(name.quoted) is empty or holds a control character; choose another")
    }
  }
}
