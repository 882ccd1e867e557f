/// A page's index, and the x and y that a flip-book adds to a quad's source.
typealias RigOrigin = SIMD3<Int>

/// What the bars of one name share.
struct RigDesign: Sendable {
  enum Marquee: Int {
    case leftOut, off, on, untilValue
  }

  let name: String
  let size: SIMD2<Int>
  let scale: Double
  let isSmooth: Bool
  let axis: Int
  let zoom: Int
  let lengths: SIMD2<Int>
  /// Each is empty if the host may make that change.
  let reasonForFixedLength: String
  let reasonForFixedColor: String
  let marquee: Marquee
  let valueNames: [String]
  let rules: [ValueRule]
  let labelNames: [String]
  let frameNames: [String]
  let frames: [[Int]]
  let formulas: [RigFormula]
  let items: [RigItem<RigOrigin>]
  let labelGlyphs: [[Unicode.Scalar]]
}

/// Whole numbers in a string, which compiles far faster than an array does.
///
/// A number is digits of five bits, the highest first. Its last digit counts from `0`, and the others from `^`.
struct NumberStream {
  private let text: StaticString
  private var offset: Int = 0

  init(_ text: StaticString) {
    self.text = text
  }

  mutating func nextBits() -> UInt64 {
    var number: UInt64 = 0
    while offset < text.utf8CodeUnitCount {
      let digit: UInt8 = text.utf8Start[offset]
      offset += 1
      if digit >= UInt8(ascii: "^") {
        number = number << 5 | UInt64(digit - UInt8(ascii: "^"))
      } else if digit >= UInt8(ascii: "0") {
        return number << 5 | UInt64(digit - UInt8(ascii: "0"))
      }
    }
    return number
  }

  mutating func next() -> Int { Int(nextBits()) }
}

extension RigPicture {
  /// Each page is its size, and then its pixels. An even number is twice a pixel. An odd one is four times the length
  /// of a run, plus 1 if it repeats the last pixel, or 3 if it repeats the row above.
  static func pages(in text: StaticString) -> [RigPicture] {
    var stream: NumberStream = NumberStream(text)
    return (0..<stream.next()).map { _ in
      var page: RigPicture = RigPicture(width: stream.next(), height: stream.next())
      var index: Int = 0
      while index < page.pixels.count {
        let code: UInt64 = stream.nextBits()
        let distance: Int = code & 2 == 0 ? 1 : page.width
        for _ in 0..<(code & 1 == 0 ? 1 : code >> 2) {
          page.pixels[index] = code & 1 == 0 ? UInt32(code >> 1) : page.pixels[index - distance]
          index += 1
        }
      }
      return page
    }
  }
}

/// Reads the records that RetroProgressBar's `FlatRig` describes. An `at` is the index of a word.
struct RigTables {
  private let words: [Int]
  private let numbers: [Double]
  private let texts: [String]

  init(_ text: StaticString) {
    var stream: NumberStream = NumberStream(text)
    words = (0..<stream.next()).map { _ in stream.next() }
    numbers = (0..<stream.next()).map { _ in Double(bitPattern: stream.nextBits().byteSwapped) }
    texts = (0..<stream.next()).map { _ in
      String(decoding: (0..<stream.next()).map { _ in UInt8(stream.next()) }, as: UTF8.self)
    }
  }

  var designs: [RigDesign] { zip(textList(2), list(3)).map { design(named: $0, at: $1) } }

  private func number(_ at: Int) -> Double { numbers[words[at]] }
  private func entries(at: Int) -> [Int] { Array(words[at + 1..<at + 1 + words[at]]) }
  private func list(_ at: Int) -> [Int] { entries(at: words[at]) }
  private func numberList(_ at: Int) -> [Double] { list(at).map { numbers[$0] } }
  private func textList(_ at: Int) -> [String] { list(at).map { texts[$0] } }
  private func table(_ at: Int) -> RigTable { RigTable(formula: words[at], at: numberList(at + 1)) }

  private func terms(_ at: Int) -> [RigFormula.Term] {
    let pairs: [Int] = list(at)
    return (0..<pairs.count / 2).map { RigFormula.Term(factor: numbers[pairs[2 * $0]], operand: pairs[2 * $0 + 1]) }
  }

  private func design(named name: String, at: Int) -> RigDesign {
    let valueNames: [String] = textList(at + 11)
    let labelNames: [String] = textList(at + 13)
    return RigDesign(
      name: name, size: SIMD2(words[at], words[at + 1]), scale: number(at + 2), isSmooth: words[at + 3] == 1,
      axis: words[at + 4], zoom: words[at + 5], lengths: SIMD2(words[at + 6], words[at + 7]),
      reasonForFixedLength: texts[words[at + 8]], reasonForFixedColor: texts[words[at + 9]],
      marquee: RigDesign.Marquee(rawValue: words[at + 10]) ?? .off, valueNames: valueNames,
      rules: zip(valueNames, list(at + 12)).map { rule(named: $0, at: $1, among: valueNames.count) },
      labelNames: labelNames, frameNames: textList(at + 14), frames: list(at + 15).map { Array(words[$0..<$0 + 4]) },
      formulas: list(at + 16).map { formula(at: $0) }, items: list(at + 17).map { item(at: $0, labelNames) },
      labelGlyphs: list(at + 18).map { Array(glyphs(at: $0).keys) })
  }

  private func rule(named name: String, at: Int, among count: Int) -> ValueRule {
    let event: ValueRule.Effect.Event? = [nil, .falls, .rises, .fills, .empties][words[at + 6]]
    var kind: ValueRule.Kind = .input
    switch words[at] {
    case 1:
      kind = .follower(
        ValueRule.Follower(
          leader: words[at + 3], delay: number(at + 4), duration: number(at + 5),
          curve: TimingCurve(controls: SIMD4(numberList(at + 8))), side: event == nil ? 0 : event == .falls ? 1 : -1))
    case 2:
      kind = .state(textList(at + 7))
    case 3:
      kind = .effect(ValueRule.Effect(duration: number(at + 5), event: event, source: words[at + 3]))
    case 4:
      var weights: [Double] = [Double](repeating: 0, count: count)
      for term in terms(at + 7) { weights[term.operand] = term.factor }
      kind = .sum(weights: weights)
    default:
      break
    }
    return ValueRule(name: name, start: words[at + 1] == 1 ? number(at + 2) : nil, kind: kind)
  }

  private func formula(at: Int) -> RigFormula {
    let first: Int = words[at + 1]
    switch words[at] {
    case 0:
      return .input(
        first < 3 ? [.time, .indeterminate, .length][first] : first < 6 ? .color(first - 3) : .value(first - 6))
    case 1: return .sum(constant: number(at + 1), terms: terms(at + 2))
    case 2: return .product(first, words[at + 2])
    case 3: return .minimum(first, words[at + 2])
    case 4: return .maximum(first, words[at + 2])
    case 5: return .floor(first)
    default: return .table(first, x: numberList(at + 2), y: numberList(at + 3))
    }
  }

  private func item(at: Int, _ labelNames: [String]) -> RigItem<RigOrigin> {
    func items(at: Int) -> [RigItem<RigOrigin>] { entries(at: at).map { item(at: $0, labelNames) } }
    switch words[at] {
    case 0:
      return .quad(quad(at: at))
    case 1:
      return .choice(table(at + 1), steps: list(at + 3).map { items(at: $0) })
    case 2:
      let origins: [RigOrigin?] = list(at + 3).map { $0 == 0 ? nil : RigOrigin(words[$0..<$0 + 3]) }
      return .flipBook(table(at + 1), frames: origins, of: items(at: words[at + 4]))
    case 3:
      let beyond: RigSlideEnds = [.clear, .pad, .repeat][words[at + 3]]
      return .slide(start: words[at + 1], end: words[at + 2], beyond: beyond, of: items(at: words[at + 4]))
    case 4:
      let group: RigGroup = RigGroup(
        opacity: words[at + 1], tint: SIMD3(words[at + 2..<at + 5]), turn: SIMD2(words[at + 5], words[at + 6]),
        x: words[at + 7], y: words[at + 8])
      return .group(group, of: items(at: words[at + 9]))
    default:
      return .label(label(at: at, labelNames), baked: items(at: words[at + 5]))
    }
  }

  private func quad(at: Int) -> RigQuad<RigOrigin> {
    RigQuad(
      page: RigOrigin(words[at + 1], 0, 0), source: RigRect((at + 2..<at + 6).map { number($0) }),
      target: RigRect((at + 6..<at + 10).map { number($0) }), opacity: number(at + 10),
      edges: SIMD2(words[at + 11], words[at + 12]))
  }

  private func label(at: Int, _ names: [String]) -> RigLabel<RigOrigin> {
    var label: RigLabel<RigOrigin> = RigLabel(
      name: words[at + 4] == 0 ? nil : names[words[at + 4] - 1], x: number(at + 6), y: number(at + 7),
      align: number(at + 8))
    label.texts = textList(at + 3)
    label.table = label.texts.isEmpty ? nil : table(at + 1)
    label.glyphs = glyphs(at: words[at + 9])
    label.shift = words[at + 10]
    if words[at + 11] != 0 {
      label.shrinking = RigLabel.Shrinking(
        room: words[at + 11], steps: words[at + 12], middle: number(at + 13), gap: number(at + 14))
    }
    return label
  }

  private func glyphs(at: Int) -> [Unicode.Scalar: RigGlyph<RigOrigin>] {
    var glyphs: [Unicode.Scalar: RigGlyph<RigOrigin>] = [:]
    for glyph in entries(at: at) {
      guard let character = Unicode.Scalar(words[glyph]) else { continue }
      glyphs[character] = RigGlyph(
        advance: number(glyph + 1), quads: list(glyph + 2).map { $0 == 0 ? nil : quad(at: $0) })
    }
    return glyphs
  }
}
