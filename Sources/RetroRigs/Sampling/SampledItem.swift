import RetroProgressBar

/// A part of a piece, stretched over a part of the bar's picture.
struct Quad: Equatable, Sendable {
  /// Within a flip-book it is nil, and stands for the frame that shows.
  var piece: Piece?
  var source: PixelRect
  var target: PixelRect
  var opacity: Double = 1
}

extension Quad {
  init(_ piece: Piece, over target: PixelRect) {
    self.init(piece: piece, source: piece.picture.bounds, target: target)
  }
}

/// What a table is looked up by.
enum Input: Hashable, Sendable {
  case value
  /// By the name that the scene gives it.
  case named(String)
  case time(period: Double)
}

extension Moment {
  subscript(input: Input) -> Double {
    get {
      switch input {
      case .value: value
      case .named(let name): named[name.normalized] ?? 0
      case .time(let period): time.phase(in: period)
      }
    }
    set {
      switch input {
      case .value: value = newValue
      case .named(let name): named[name.normalized] = newValue
      case .time: time = newValue
      }
    }
  }

  func setting(_ input: Input, to number: Double) -> Moment {
    var moment = self
    moment[input] = number
    return moment
  }
}

/// What holds from one reading of an input up to the next step's.
struct Step<Content> {
  var at: Double
  var content: Content
}

extension Step: Equatable where Content: Equatable {}
extension Step: Sendable where Content: Sendable {}

/// An `Item` as the sampler finds it, before its inputs become formulas.
enum SampledItem: Equatable, Sendable {
  case quad(Quad)
  case choice(Input, steps: [Step<[SampledItem]>])
  case flipBook(period: Double, frames: [Step<Piece?>], of: [SampledItem])
  indirect case label(Label, baked: [SampledItem])
}

/// Where and how a label shows a host's text.
struct Label: Equatable, Sendable {
  let name: String
  let setting: GlyphBaker.Setting
  /// In pixels.
  let frame: Rect
}

extension Array {
  /// The steps without those that change nothing, and with the first at 0.
  func merged<Content: Equatable>() -> Self where Element == Step<Content> {
    reduce(into: []) { merged, step in
      guard merged.last?.content != step.content else { return }
      merged.append(Step(at: merged.isEmpty ? 0 : step.at, content: step.content))
    }
  }

  /// Neighbouring steps that have the same key, each group as one step.
  func grouped<Content, Key: Equatable>(by key: (Content) -> Key) -> [Step<(key: Key, steps: Self)>]
  where Element == Step<Content> {
    reduce(into: []) { groups, step in
      let own = key(step.content)
      if groups.last?.content.key != .some(own) { groups.append(Step(at: step.at, content: (own, []))) }
      groups[groups.count - 1].content.steps.append(step)
    }
  }

  func content<Content>(at reading: Double) -> Content where Element == Step<Content> {
    self[Swift.max(countOfPrefix { $0.at <= reading } - 1, 0)].content
  }
}

extension [SampledItem] {
  /// Creates a choice without needless steps. A label that stays in its place is stated once, around its baked pictures.
  init(by input: Input, steps: [Step<[SampledItem]>]) {
    func choice(_ steps: [Step<[SampledItem]>]) -> [SampledItem] {
      let merged = steps.merged()
      return merged.count == 1 ? merged[0].content : [.choice(input, steps: merged)]
    }
    self = choice(
      steps.grouped { $0.onlyLabel?.label }.flatMap { group -> [Step<[SampledItem]>] in
        guard let label = group.content.key else { return group.content.steps }
        let baked = group.content.steps.map { Step(at: $0.at, content: $0.content.onlyLabel?.baked ?? []) }
        return [Step(at: group.at, content: [.label(label, baked: choice(baked))])]
      })
  }

  private var onlyLabel: (label: Label, baked: [SampledItem])? {
    if count == 1, case .label(let label, let baked) = self[0] { (label, baked) } else { nil }
  }

}
