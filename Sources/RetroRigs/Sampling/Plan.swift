import RetroProgressBar

/// Neighbouring slices that are sampled together.
struct SampledPlane: Sendable {
  /// Places among the survey's entries.
  var slices: Range<Int>
  var reads: Reads
  /// Whether it is what the slices add to the finished picture of all below them, as opposed to the slices alone.
  var hasBackdrop: Bool = false
  var labelName: String?
}

/// How one mode of a scene is divided into planes, and how finely those are sampled.
struct Plan: Sendable {
  let scene: Scene
  let isSmooth: Bool
  let zoom: Int
  /// Below 1, steps are closer together and flip-books must fit better.
  var coarseness: Double = 1
  let survey: Survey
  let bounds: PixelRect
  private(set) var planes: [SampledPlane] = []
  /// The values that every plane is looked at in.
  let grid: [Double]
  /// Moments at the scene's stops, and between them.
  let moments: [Moment]
  let options: BakingOptions

  /// Joins neighbours that depend on the same inputs. Text, and what only jumps, is cheaper kept apart.
  init(
    _ slices: [Slice], of scene: Scene, isSmooth: Bool, zoom: Int, options: BakingOptions, moments: [Moment],
    stops: [Double]
  ) throws {
    self.scene = scene
    self.options = options
    self.isSmooth = isSmooth
    self.zoom = zoom
    self.moments = moments
    survey = try Survey(of: scene, slices: slices, alsoAt: moments)
    bounds = try scene.raster().bounds
    grid = try scene.valuesAtWholePixels() + stops
    for (index, entry) in survey.entries.enumerated() {
      if index > 0, entry.joins(survey.entries[index - 1]) {
        planes[planes.count - 1].slices = planes[planes.count - 1].slices.lowerBound..<index + 1
      } else {
        planes.append(SampledPlane(slices: index..<index + 1, reads: entry.reads, labelName: entry.labelName))
      }
    }
  }

  /// A larger plan, for layers that do not stack as planes do: under a shared fade or soft edge, or through a palette.
  ///
  /// All below the first named label becomes one plane of at most one input, and one of the rest.
  var joined: Plan {
    var plan = self
    plan.planes = []
    let lowest = planes.prefix { $0.labelName == nil }
    for plane in lowest {
      let reads = plane.reads.union(plan.planes.last?.reads ?? Reads())
      let hasBackdrop = values(in: reads).count + (reads.period == nil ? 0 : 1) > 1
      let start = plan.planes.last?.hasBackdrop == hasBackdrop ? plan.planes.removeLast() : plane
      plan.planes.append(
        SampledPlane(slices: start.slices.lowerBound..<plane.slices.upperBound, reads: reads, hasBackdrop: hasBackdrop))
    }
    plan.planes += planes.dropFirst(lowest.count)
    return plan
  }

  /// The mean levels by which a plane's neighbouring steps may differ. It is wrong by half of that, and planes add up.
  var stepLevels: Double {
    coarseness * 1.25 / Double(planes.count { !values(in: $0.reads).isEmpty }.clamped(to: 2...4))
  }

  /// A marquee does not show the main value.
  func values(in reads: Reads) -> [Input] { survey.values(in: reads).filter { $0 != .value || !scene.isIndeterminate } }

  func phaseCount(of period: Double) -> Int { options.phaseCount(of: period) }

  /// The start of each phase. A step begins a little before that, because a clock that adds up frames falls short.
  func phases(of period: Double) -> [Step<Double>] {
    let count = phaseCount(of: period)
    return (0..<count).map { index in
      let start = period * Double(index) / Double(count)
      return Step(at: max((start * 1e6 - 1).rounded(), 0) / 1e6, content: start)
    }
  }

  /// The layer that gives the plane the most of its inputs, for a message.
  func title(of plane: SampledPlane) -> String {
    survey.entries[plane.slices].max {
      $0.reads.inputs.rawValue.nonzeroBitCount < $1.reads.inputs.rawValue.nonzeroBitCount
    }?
    .title ?? ""
  }
}

extension Survey.Entry {
  fileprivate func joins(_ below: Survey.Entry) -> Bool {
    let standsApart = [self, below].contains { $0.labelName != nil || $0.hasText && !$0.reads.inputs.isEmpty }
    return reads == below.reads && isStepwise == below.isStepwise && !standsApart
      || labelName != nil && slice.layer == below.slice.layer && reads.contains(below.reads)
        && below.reads.contains(reads)
  }
}

extension Scene {

  /// The values at which the fill ends between two pixels, so that its tip is the same picture each time.
  fileprivate func valuesAtWholePixels() throws -> [Double] {
    var bare = self
    bare.minimumFill = 0
    bare.snapsToPixels = false
    let bar: ResolvedBar = try ResolvedBar(bare)
    let lengths = [0.5, 0.75].map { value in
      let frame = bar.inPicture(bar.fill(at: value))
      return (direction.isVertical ? frame.height : frame.width) * scale
    }
    let travel = max(4 * (lengths[1] - lengths[0]), 1)
    // A short bar is looked at more often, for what else happens on it.
    let spacing = 1 / travel / (100 / travel).rounded(.up)
    let first = (0.5 - lengths[0].wrapped(by: 1) / travel).wrapped(by: spacing)
    return stride(from: first, to: 1, by: spacing).map(\.self)
  }
}
