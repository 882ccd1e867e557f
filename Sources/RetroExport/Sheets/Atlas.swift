import RetroProgressBar

/// The layout of a finished sheet, from which each format writes its atlas file.
struct Atlas: Sendable {
  struct Page {
    /// The file's name without its extension, which the page's own atlas shares.
    let stem: String
    let image: String
    let width: Int
    let height: Int
  }

  struct Cell {
    let page: Int
    let rect: PixelRect
  }

  /// One frame of the atlas. There can be a million, so it is kept small and its name is computed on demand.
  struct Frame {
    fileprivate let animation: Int32
    /// The frame's number within its animation.
    let number: Int32
    /// The index of the frame's cell in the atlas's `cells`.
    let cell: Int32
  }

  struct Animation {
    let name: String
    /// The indices of the animation's frames in the atlas's `frames`.
    var range: Range<Int>
    fileprivate let digits: Int
  }

  /// One scene's frames: one animation, or one for each value.
  struct Member {
    let name: String
    let sequence: FrameSequence
    let range: Range<Int>
    let animations: [Animation]

    /// The animations of the individual values, if the sequence has a loop for each value.
    var loops: [Animation] { animations.filter { $0.name != name } }
  }

  let scale: Double
  let pages: [Page]
  let cells: [Cell]
  private(set) var frames: [Frame] = []
  private(set) var members: [Member] = []
  private var animations: [Animation] = []

  /// Groups the frames into animations. Numbers in names are padded with zeros, because some loaders sort
  /// names as text.
  init(of entries: [SheetEntry], scale: Double, pages: [Page], cells: [Cell], cellOfFrame: [Int32]) throws {
    self.scale = scale
    self.pages = pages
    self.cells = cells
    for entry in entries {
      let sequence = entry.frames
      let first = (frame: frames.count, animation: animations.count)
      let length = sequence.framesInLoop ?? sequence.wholeCount
      for number in sequence.indices {
        if number == sequence.startIndex || number % length == 0 {
          var name = entry.name
          if case .loopPerValue = sequence.kind {
            name += "_" + (number / length).padded(to: String(sequence.wholeCount / length - 1).count)
          }
          let count = min(length - number % length, sequence.endIndex - number)
          animations.append(
            Animation(name: name, range: frames.count..<frames.count + count, digits: String(length - 1).count))
        }
        frames.append(
          Frame(animation: Int32(animations.count - 1), number: Int32(number % length), cell: cellOfFrame[frames.count])
        )
      }
      members.append(
        Member(
          name: entry.name, sequence: sequence, range: first.frame..<frames.count,
          animations: Array(animations[first.animation...])))
    }
    if entries.count > 1 {
      try Self.checkAreDistinct(
        members.flatMap { member in [member.name] + member.loops.map(\.name) })
    }
  }

  /// The name of the atlas file, without its extension.
  var stem: String { pages[0].stem }

  /// For each page, the indices of its frames.
  var framesByPage: [[Int]] {
    frames.indices.reduce(into: pages.map { _ in [] }) { $0[cells[Int(frames[$1].cell)].page].append($1) }
  }

  func rect(of frame: Int) -> PixelRect { cells[Int(frames[frame].cell)].rect }
  func animation(of frame: Int) -> Animation { animations[Int(frames[frame].animation)] }

  func name(of frame: Int) -> String {
    animation(of: frame).name + "_" + frames[frame].number.padded(to: animation(of: frame).digits)
  }

  static func checkAreDistinct(_ names: [String]) throws {
    var seen: Set<String> = []
    if let twin = names.first(where: { !seen.insert($0.normalized).inserted }) {
      throw RetroBarError("two things in the atlas would be named \(twin.quoted); rename one of the scenes")
    }
  }

  /// Throws if the name is empty or has a character that no format can store.
  static func checkName(_ name: String) throws {
    let isUnprintable = name.unicodeScalars.contains {
      $0.properties.generalCategory == .control || $0.properties.isNoncharacterCodePoint
    }
    guard !name.isEmpty, !isUnprintable else {
      throw RetroBarError("the name \(name.quoted) is empty or holds a control character; choose another")
    }
  }
}
