/// A document's bytes, and every change that led to them. Only what differs is kept, so no step is ever dropped.
struct History {
  /// Puts `bytes` in the place of `range`.
  private struct Change {
    let range: Range<Int>
    let bytes: [UInt8]

    /// Returns the change that takes this one back.
    func apply(to text: inout [UInt8]) -> Change {
      defer { text.replaceSubrange(range, with: bytes) }
      return Change(range: range.lowerBound..<range.lowerBound + bytes.count, bytes: Array(text[range]))
    }
  }

  private(set) var bytes: [UInt8]
  private var undos: [Change] = []
  private var redos: [Change] = []
  private var lastGesture: String?

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  var canUndo: Bool { !undos.isEmpty }
  var canRedo: Bool { !redos.isEmpty }

  /// The changes of one gesture, such as a drag, are undone as one.
  mutating func record(_ new: [UInt8], gesture: String? = nil) {
    guard new != bytes else { return }
    if gesture != nil, gesture == lastGesture { undo() }
    redos = []
    guard new != bytes else { return }
    let head = zip(bytes, new).prefix { $0 == $1 }.count
    let tail = zip(bytes[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count
    let change = Change(range: head..<bytes.count - tail, bytes: Array(new[head..<new.count - tail]))
    undos.append(change.apply(to: &bytes))
    lastGesture = gesture
  }

  mutating func endGesture() {
    lastGesture = nil
  }

  mutating func undo() {
    endGesture()
    if let change = undos.popLast() { redos.append(change.apply(to: &bytes)) }
  }

  mutating func redo() {
    if let change = redos.popLast() { undos.append(change.apply(to: &bytes)) }
  }
}
