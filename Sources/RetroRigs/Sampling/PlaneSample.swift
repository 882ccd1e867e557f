import RetroProgressBar

/// A plane at one moment. It is drawn only when it is asked for, and painted only when its drawing settles nothing.
final class PlaneSample {
  private let planeRenderer: PlaneRenderer
  private let moment: Moment
  private let series: Int
  private var cachedDrawing: PlaneRenderer.PlaneDrawing?
  private var paintedPicture: Picture?
  private var verdicts: [Moment: Bool] = [:]

  init(of planeRenderer: PlaneRenderer, at moment: Moment, series: Int) {
    self.planeRenderer = planeRenderer
    self.moment = moment
    self.series = series
  }

  var planeDrawing: PlaneRenderer.PlaneDrawing {
    get throws {
      let planeDrawing = try cachedDrawing ?? planeRenderer.planeDrawing(at: moment)
      cachedDrawing = planeDrawing
      return planeDrawing
    }
  }

  var picture: Picture {
    get throws {
      let picture = try paintedPicture ?? planeRenderer.picture(of: planeDrawing, series: series)
      paintedPicture = picture
      return picture
    }
  }

  /// Whether the two differ by too much to be neighbouring steps.
  func isFar(from other: PlaneSample) throws -> Bool {
    let verdict =
      try verdicts[other.moment]
      ?? (Difference(picture, other.picture, overGrey: false, zoom: planeRenderer.plan.zoom).exceeds(
        mean: planeRenderer.plan.stepLevels, square: 60 * planeRenderer.plan.coarseness)
        || !picture.isWithinAPixel(of: other.picture))
    verdicts[other.moment] = verdict
    return verdict
  }
}
