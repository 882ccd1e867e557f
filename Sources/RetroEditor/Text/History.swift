/// A document's bytes with its undo and redo stacks. Each step stores only the changed range, so the
/// history needs no limit.
struct History {
  /// A replacement of `range` with `bytes`.
  private struct Change {
    let range: Range<Int>
    let bytes: [UInt8]

    /// Applies the change and returns its inverse.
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

  /// Replaces the bytes as an undoable step. Consecutive changes with the same `gesture`, such as a drag,
  /// form one step.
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

  /// Takes back the last step if `gesture` made it. It cannot be redone.
  mutating func cancel(_ gesture: String) {
    guard gesture == lastGesture else { return }
    undo()
    redos = []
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
