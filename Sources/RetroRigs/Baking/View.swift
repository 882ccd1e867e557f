import RetroProgressBar

/// A plane at one moment. It is drawn only when it is asked for, and painted only when its drawing settles nothing.
final class View {
  private let camera: Camera
  private let moment: Moment
  private let series: Int
  private var takenShot: Camera.Shot?
  private var paintedPicture: Picture?
  private var verdicts: [Moment: Bool] = [:]

  init(of camera: Camera, at moment: Moment, series: Int) {
    self.camera = camera
    self.moment = moment
    self.series = series
  }

  var shot: Camera.Shot {
    get throws {
      let shot = try takenShot ?? camera.shot(at: moment)
      takenShot = shot
      return shot
    }
  }

  var picture: Picture {
    get throws {
      let picture = try paintedPicture ?? camera.picture(of: shot, series: series)
      paintedPicture = picture
      return picture
    }
  }

  /// Whether the two differ by too much to be neighbouring steps.
  func isFar(from other: View) throws -> Bool {
    let verdict =
      try verdicts[other.moment]
      ?? (Difference(picture, other.picture, overGrey: false).mean > camera.plan.stepLevels
        || !picture.isWithinAPixel(of: other.picture))
    verdicts[other.moment] = verdict
    return verdict
  }
}
