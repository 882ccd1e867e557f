import RetroProgressBar

/// A rig's tables as three constant arrays, which a compiled player reads in place, with no parser and no heap.
///
/// `words` holds records, none with a negative word. Equal records are stored once. The manual's "Rig format" says what
/// the fields mean. Below, a field is a plain integer unless it is marked:
///
/// - `#x` is an index into `numbers`, and `"x"` one into `texts`. Text 0 is empty.
/// - `@x` is the index in `words` of another record, or 0 for none.
/// - `[x]` is the index in `words` of a list: a count, and then that many entries.
/// - `=x` is an index into the bar's formulas. Formulas 0 and 1 are the constants 0 and 1, and stand for keys that the
///   JSON leaves out.
///
/// | Record | Fields |
/// |---|---|
/// | Rig, at 0 | format, `["page"]`, `["bar's name"]`, `[@bar]` |
/// | Bar | width, height, `#scale`, smooth, axis, zoom, least length, most length, `"fixed"`, `"uncolored"`, marquee, |
/// | | `["value's name"]`, `[@value]`, `["label's name"]`, `["frame's name"]`, `[@frame]`, `[@formula]`, `[@item]`, |
/// | | each label's `[[@glyph]]` |
/// | Value | kind, has a start, `#start`, its `of`, `#delay`, `#duration` or `#lasts`, event, details, `[#bezier]` |
/// | Frame | `=x`, `=y`, `=width`, `=height` |
/// | Input | 0, input |
/// | Sum | 1, `#constant`, `[#factor, =operand, …]` |
/// | Product, minimum, maximum | 2, 3 or 4, `=a`, `=b` |
/// | Floor | 5, `=a` |
/// | Table | 6, `=a`, `[#x]`, `[#y]` |
/// | Quad | 0, page, `#sx`, `#sy`, `#sw`, `#sh`, `#x`, `#y`, `#w`, `#h`, `#opacity`, `=first edge`, `=second edge` |
/// | Choice | 1, `=by`, `[#at]`, `[[@item]]` |
/// | Flip-book | 2, `=by`, `[#at]`, `[@origin]`, `[@item]` |
/// | Slide | 3, `=start`, `=end`, beyond, `[@item]` |
/// | Group | 4, `=opacity`, `=red`, `=green`, `=blue`, `=cosine`, `=sine`, `=x`, `=y`, `[@item]` |
/// | Label | 5, `=by`, `[#at]`, `["string"]`, name, `[@baked item]`, `#x`, `#y`, `#align`, `[@glyph]`, `=shift`, |
/// | | `=room`, steps, `#middle`, `#gap` |
/// | Origin | page, x, y |
/// | Glyph | code point, `#advance`, `[@quad]` |
///
/// - A bar can be resized if `fixed` is 0, and recoloured if `uncolored` is 0. Its axis is 0 for x, and 1 for y.
/// - Its marquee is 0 if that was left out, 1 if it starts off, 2 if it starts on, and 3 if it is on until a value.
/// - The first value is the main one, and its name is empty. The kinds are 0 input, 1 follower, 2 states, 3 effect and
///   4 sum. The details are a follower's `[#sample]`, the `["state"]`, or a sum's `[#factor, value, …]`.
/// - The event is what a follower `lags` or an effect fires `on`: 0 none, 1 falls, 2 rises, 3 fills and 4 empties.
/// - The inputs are 0 time, 1 indeterminate, 2 length, 3 to 5 the colour, and from 6 the values.
/// - Beyond a slide is 0 clear, 1 pad or 2 repeat.
/// - A label's name counts from 1 among the bar's, and is 0 for none. Without strings it draws its baked items, and
///   with a `room` of 0 it does not shrink. Its glyphs are in the order of their code points.
struct FlatRig {
  /// How many of each thing a player must keep for a bar.
  struct Counts {
    let values: Int
    let followers: Int
    let labels: Int
    let formulas: Int
  }

  private(set) var words: [Int] = [0, 0, 0, 0]
  private(set) var numbers: [Double] = []
  private(set) var texts: [String] = [""]
  /// One for each bar.
  private(set) var counts: [Counts] = []

  private var recordIndices: [[Int]: Int] = [:]
  private var numberIndices: [Double: Int] = [:]
  /// By their bytes, since Swift takes some different strings for equal.
  private var textIndices: [[UInt8]: Int] = [[]: 0]
  private var fonts: [Int] = []
  /// Those of the bar that is being written.
  private var valueNames: [String] = []
  private var labelNames: [String] = []
  private var labelFonts: [Int] = []

  /// `rig` is the JSON of format 2, as the exporter makes it.
  init(_ rig: JSON) {
    fonts = rig["fonts"].items.map { font($0) }
    let bars: JSON.Members = rig["bars"].members
    let root: [Int] = [
      rig["rig"].integer, textList(rig["pages"].items.map(\.string)), textList(bars.map(\.key)),
      list(bars.map { bar($0.value) }),
    ]
    words.replaceSubrange(root.indices, with: root)
  }

  private mutating func bar(_ bar: JSON) -> Int {
    let rules: [JSON] = [0] + bar["values"].members.map(\.value)
    let formulas: [JSON] = [["+", 0], ["+", 1]] + bar["formulas"].items
    let frames: JSON.Members = bar["frames"].members
    valueNames = [""] + bar["values"].members.map(\.key)
    labelNames = []
    labelFonts = []
    let draw: Int = items(bar["draw"])
    let followers: Int = rules.count { $0.has("curve") }
    counts.append(Counts(values: rules.count, followers: followers, labels: labelNames.count, formulas: formulas.count))
    let start: Int = !bar.has("indeterminate") ? 1 : bar["indeterminate"].string == "untilValue" ? 3 : 2
    return record([
      bar["size"][0].integer, bar["size"][1].integer, number(bar["scale"]), bar["smooth"].integer,
      bar["vertical"].integer, max(bar["zoom"].integer, 1), bar["lengths"][0].integer, bar["lengths"][1].integer,
      text(bar["fixed"].string), text(bar["uncolored"].string), bar.has("marquee") ? 0 : start,
      textList(valueNames), list(rules.map { value($0) }), textList(labelNames), textList(frames.map(\.key)),
      list(frames.map { record($0.value.items.map { $0.formula() }) }), list(formulas.map { formula($0) }), draw,
      list(labelFonts),
    ])
  }

  private mutating func value(_ json: JSON) -> Int {
    let rule: JSON = json.members.isEmpty ? ["start": json] : json
    let kind: Int = ["curve", "states", "lasts", "sum"].firstIndex(where: rule.has).map { $0 + 1 } ?? 0
    let event: Int = rule[rule.has("lags") ? "lags" : "on"].index(in: ["", "falls", "rises", "fills", "empties"])
    let details: [Int] =
      rule["curve"].items.map { number($0) } + rule["states"].items.map { text($0.string) }
      + rule["sum"].items.flatMap { [number($0[1]), $0[0].index(in: valueInputs)] }
    return record([
      kind, rule.has("start") ? 1 : 0, number(rule["start"]), rule["of"].index(in: valueNames), number(rule["delay"]),
      number(rule[rule.has("lasts") ? "lasts" : "duration"]), event, list(details), numberList(rule["bezier"]),
    ])
  }

  private var valueInputs: [String] { ["value"] + valueNames.dropFirst().map { "values.\($0)" } }

  private mutating func formula(_ json: JSON) -> Int {
    let operation: Int = json[0].index(in: ["input", "+", "*", "min", "max", "floor", "table"])
    switch json[0].string {
    case "input":
      let inputs: [String] = ["time", "indeterminate", "length", "red", "green", "blue"] + valueInputs
      return record([operation, json[1].index(in: inputs)])
    case "+":
      let terms: [Int] = stride(from: 2, to: json.items.count, by: 2).flatMap {
        [number(json[$0]), json[$0 + 1].formula()]
      }
      return record([operation, number(json[1]), list(terms)])
    case "table":
      return record([operation, json[1].formula(), numberList(json[2]), numberList(json[3])])
    default:
      return record([operation] + json.items.dropFirst().map { $0.formula() })
    }
  }

  private mutating func items(_ json: JSON) -> Int { list(json.items.map { item($0) }) }

  private mutating func item(_ json: JSON) -> Int {
    if json.count != nil { return quad(json) }
    if json.has("label") { return label(json) }
    if json.has("steps") { return record([1] + table(json) + [list(json["steps"].items.map { items($0) })]) }
    if json.has("origins") {
      let origins: [Int] = json["origins"].items.map { $0.isNull ? 0 : record($0.items.map(\.integer)) }
      return record([2] + table(json) + [list(origins), items(json["of"])])
    }
    if json.has("slide") {
      let beyond: Int = json["beyond"].index(in: ["clear", "pad", "repeat"])
      return record([3, json["slide"][0].formula(), json["slide"][1].formula(), beyond, items(json["of"])])
    }
    let factors: [JSON] = [json["opacity"], json["tint"][0], json["tint"][1], json["tint"][2], json["turn"][0]]
    let offsets: [JSON] = [json["turn"][1], json["x"], json["y"]]
    return record([4] + factors.map { $0.formula(else: 1) } + offsets.map { $0.formula() } + [items(json["of"])])
  }

  private mutating func quad(_ json: JSON) -> Int {
    let rectangles: [Int] = (1...8).map { number(json[$0]) }
    let opacity: Int = number(json[9].isNull ? 1 : json[9])
    return record([0, json[0].integer] + rectangles + [opacity, json[10].formula(), json[11].formula()])
  }

  private mutating func label(_ json: JSON) -> Int {
    let name: String = json["label"].string
    let font: Int = fonts[json["glyphs"].integer]
    if !name.isEmpty, !labelNames.contains(name) {
      labelNames.append(name)
      labelFonts.append(font)
    }
    let shrink: JSON = json["shrink"]
    let fields: [Int] = [
      textList(json["text"]["strings"].items.map(\.string)), json["label"].index(in: [""] + labelNames),
      items(json["baked"]), number(json["x"]), number(json["y"]), number(json["align"]), font,
      json["shift"].formula(), shrink["room"].formula(), shrink["steps"].integer, number(shrink["middle"]),
      number(shrink["gap"]),
    ]
    return record([5] + table(json["text"]) + fields)
  }

  private mutating func font(_ json: JSON) -> Int {
    let glyphs: [Int] = json.members.map { character, glyph in
      let quads: [Int] = glyph.items.dropFirst().map { $0.isNull ? 0 : quad($0) }
      return record([Int(character.unicodeScalars.first?.value ?? 0), number(glyph[0]), list(quads)])
    }
    return list(glyphs)
  }

  private mutating func table(_ json: JSON) -> [Int] { [json["by"].formula(), numberList(json["at"])] }

  private mutating func numberList(_ json: JSON) -> Int { list(json.items.map { number($0) }) }

  private mutating func textList(_ strings: [String]) -> Int { list(strings.map { text($0) }) }

  private mutating func list(_ entries: [Int]) -> Int { record([entries.count] + entries) }

  private mutating func record(_ fields: [Int]) -> Int {
    if let index = recordIndices[fields] { return index }
    recordIndices[fields] = words.count
    words += fields
    return words.count - fields.count
  }

  private mutating func number(_ json: JSON) -> Int {
    if let index = numberIndices[json.number] { return index }
    numberIndices[json.number] = numbers.count
    numbers.append(json.number)
    return numbers.count - 1
  }

  private mutating func text(_ string: String) -> Int {
    if let index = textIndices[Array(string.utf8)] { return index }
    textIndices[Array(string.utf8)] = texts.count
    texts.append(string)
    return texts.count - 1
  }
}

// What the JSON leaves out reads as null, and null as 0 or as empty.
extension JSON {
  fileprivate subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }
  fileprivate subscript(index: Int) -> JSON { index < items.count ? items[index] : .null }

  fileprivate var isNull: Bool { if case .null = self { true } else { false } }
  fileprivate var items: [JSON] { if case .array(let items) = self { items } else { [] } }
  fileprivate var string: String { if case .string(let string) = self { string } else { "" } }
  fileprivate var number: Double { if case .number(let number) = self { number } else { 0 } }
  fileprivate var integer: Int { if case .boolean(true) = self { 1 } else { Int(number) } }

  fileprivate func has(_ key: String) -> Bool { members.contains { $0.key == key } }

  fileprivate func index(in names: [String]) -> Int { names.firstIndex(of: string) ?? 0 }

  /// The index of the formula that this refers to, or of a constant if it is null.
  fileprivate func formula(else constant: Int = 0) -> Int { isNull ? constant : integer + 2 }
}
