/// A contact sheet of a scene at its edge-case values, with a caption over each frame.
struct EdgeSheet {
  private struct Cell {
    let caption: String
    let moment: Moment
    var isIndeterminate: Bool = false
  }

  /// The offset that is used to sample just above 0 and just below each stop.
  private static let epsilon: Double = 0.001
  /// Narrow frames lie side by side, up to this many pixels.
  private static let rowWidth: Int = 600
  private static let gap: Int = 4

  private let scene: Scene
  private var cells: [Cell]

  init(_ scene: Scene) throws {
    self.scene = scene
    let stops: [String?: Set<Double>] = try scene.heldStops()
    cells = Self.values(around: stops[nil, default: []].union([0, Self.epsilon, 1])).map {
      Cell(caption: Self.percent($0), moment: Moment(value: $0, time: scene.time))
    }
    let main: Double = try scene.stillMoment().value
    let rules: [ValueRule] = try scene.valueRules.get()
    for rule in rules {
      cells += try (rule.states ?? []).map { state in
        Cell(
          caption: "\(rule.name.percentEncoded.prefix(40))=\(state.percentEncoded.prefix(40))",
          moment: Moment(value: main, time: scene.time, named: [rule.name: try rule.value(ofState: state)]))
      }
    }
    // A sum cannot be set, and a state is set by its name.
    for name in rules.filter({ $0.states == nil && $0.weights == nil }).map(\.name) where stops[name] != nil {
      cells += Self.values(around: stops[name, default: []]).map {
        // The font has only ASCII.
        Cell(
          caption: "\(name.percentEncoded.prefix(40))=\(Self.percent($0))",
          moment: Moment(value: main, time: scene.time, named: [name: $0]))
      }
    }
    // At time 0 the marquee is still out of sight.
    cells.append(
      Cell(caption: "indeterminate", moment: Moment(value: 0, time: scene.marqueePeriod / 2), isIndeterminate: true))
  }

  func bitmap() throws -> Bitmap {
    let frame: (width: Int, height: Int) = try scene.pixelSize()
    let longest: Int = cells.map(\.caption.count).max() ?? 0
    let caption: (width: Int, height: Int) = (max(frame.width, 6 * longest + 6), 12)
    let step: (x: Int, y: Int) = (caption.width + Self.gap, caption.height + frame.height + 2 * Self.gap)
    let columns: Int = (Self.rowWidth / step.x).clamped(to: 1...cells.count)
    let rows: Int = (cells.count + columns - 1) / columns
    var sheet: Bitmap = try reportingErrors(in: "the \(cells.count) frames of its edges") {
      try Bitmap(width: columns * step.x - Self.gap, height: rows * step.y - Self.gap)
    }
    let compositor: Compositor = Compositor()
    var shown: Scene = scene
    for (index, cell) in cells.enumerated() {
      let x: Int = index % columns * step.x
      let y: Int = index / columns * step.y
      shown.isIndeterminate = cell.isIndeterminate
      sheet.paste(try Self.strip(saying: cell.caption, size: caption), x: x, y: y)
      sheet.paste(try compositor.bitmap(of: shown, at: cell.moment), x: x, y: y + caption.height + Self.gap)
    }
    return sheet
  }

  /// Returns each stop and the value just below it, to show both sides of the change.
  private static func values(around stops: Set<Double>) -> [Double] {
    let below: [Double] = stops.map { (($0 - epsilon) * 1e9).rounded() / 1e9 }
    return stops.union(below.filter { $0 >= 0 }).sorted()
  }

  private static func percent(_ value: Double) -> String { ((value * 1e11).rounded() / 1e9).plain + "%" }

  private static func strip(saying text: String, size: (width: Int, height: Int)) throws -> Bitmap {
    var label: LabelLayer = LabelLayer()
    label.text = text
    label.font = Font("5x7", size: 8)
    label.color = .fixed(.white)
    label.alignment = .left
    var layer: Layer = Layer(label)
    layer.frame = Rect(x: 3, y: 0, width: Double(size.width - 3), height: Double(size.height))
    var strip: Scene = Scene(size: Size(width: Double(size.width), height: Double(size.height))) { layer }
    strip.backgroundColor = Color(hex: 0x303030)
    return try strip.bitmap(value: 0)
  }
}
