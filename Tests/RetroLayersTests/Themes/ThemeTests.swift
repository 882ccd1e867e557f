import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct ThemeTests {
  /// How strongly each pixel depends on the bar's colour, which shows where the fill is.
  private func fill(of scene: Scene, value: Double) throws -> [Int] {
    let pair = try [Color(hex: 0x800000), Color(hex: 0x000080)].map { color in
      var recolored = scene
      recolored.progressColor = color
      return try recolored.bitmap(value: value)
    }
    return pair[0].places.map { pair[0][$0, $1].distance(to: pair[1][$0, $1]) * Int(pair[0][$0, $1].alpha) / 255 }
  }

  @Test(arguments: Scene.plainThemes + ["fighter"], Direction.allCases)
  func theFillIsAbsentAtZeroNeverShrinksAndStaysInTheTrack(theme: String, direction: Direction) throws {
    var random = SeededRandom(seed: theme.count + direction.rawValue.count)
    let scene = try random.bar(theme: theme, direction: direction)
    var trackAlone = scene
    trackAlone.layers = [Layer(ProgressMaskLayer())]
    let track = try trackAlone.bitmap(value: 1)
    var earlier = try fill(of: scene, value: 0)
    #expect(earlier.allSatisfy { $0 == 0 })
    for value in [0.02] + (0..<3).map({ _ in random.number(0.02, 1) }).sorted() + [1] {
      let later = try fill(of: scene, value: value)
      #expect(zip(earlier, later).count { $0 > 8 && $1 == 0 } == 0, "at \(value)")
      #expect(later.indices.count { later[$0] > 0 && track.bytes[4 * $0 + 3] == 0 } == 0, "at \(value)")
      earlier = later
    }
    #expect(earlier.count { $0 > 0 } > earlier.count / 4)
  }

  @Test(arguments: Scene.themeNames, Direction.allCases)
  func anyOrderOfFramesGivesTheSameBytes(theme: String, direction: Direction) throws {
    var random = SeededRandom(seed: 7 * theme.count + direction.rawValue.count)
    var scene = try random.bar(theme: theme, direction: direction)
    let warm = Compositor()
    var value = 0.0
    var time = 0.0
    for frame in 0..<60 {
      if frame % 20 == 19 { scene.isIndeterminate.toggle() }
      value = random.pick([value, value + 0.004, random.number(), 0, 1])
      time = random.pick([time, time + 0.016, random.number(0, 5)])
      let isSame = try warm.bitmap(of: scene, value: value, time: time) == scene.bitmap(value: value, time: time)
      #expect(isSame, "frame \(frame)")
    }
  }

  @Test(arguments: Scene.themeNames, Direction.allCases)
  func loopsHaveNoSeam(theme: String, direction: Direction) throws {
    var random = SeededRandom(seed: 3)
    var scene = try random.bar(theme: theme, direction: direction)
    for isIndeterminate in [false, true] {
      scene.isIndeterminate = isIndeterminate
      #expect(scene.period != nil || !isIndeterminate)
      guard let period = scene.period else { continue }
      let frames = try (0...16).map {
        try scene.bitmap(value: ["fighter", "hearts"].contains(theme) ? 0.1 : 0.7, time: period * Double($0) / 16)
      }
      expectAlike(frames[0], frames[16])
      let steps = zip(frames, frames.dropFirst()).map { $0.meanDifference(from: $1) }
      let largest = try #require(steps.dropLast().max())
      #expect(largest > 0)
      #expect(steps[15] <= 1.25 * largest)
    }
  }

  /// The bevels of the other themes keep their light at the top left.
  @Test(arguments: ["classic", "aqua", "xp", "pixel"], [false, true])
  func directionsMirrorAndTurnTheBar(theme: String, isIndeterminate: Bool) throws {
    var scene = try Scene.small(theme)
    scene.isIndeterminate = isIndeterminate
    let right = try scene.bitmap(value: 0.6, time: 0.55)
    for direction in [Direction.left, .up, .down] {
      scene.direction = direction
      scene.size = direction == .left ? Size(width: 60, height: 16) : Size(width: 16, height: 60)
      let turned = try scene.bitmap(value: 0.6, time: 0.55)
      var restored = right
      for (x, y) in right.places {
        restored[x, y] = direction == .left ? turned[59 - x, y] : turned[y, direction == .up ? 59 - x : x]
      }
      expectAlike(restored, right, within: 4, "\(direction)")
    }
  }

  @Test(arguments: Scene.plainThemes, [6.0, 8, 12, 20])
  func theMinimumFillShowsEvenOnAThinBar(theme: String, height: Double) throws {
    var scene = try Scene.small(theme, width: 48, height: height)
    for minimum in [1, 4, 10] {
      scene.minimumFill = Double(minimum)
      let empty = try scene.bitmap(value: 0)
      let bar = try scene.bitmap(value: 1 / 346)
      let columns = bar.places.filter { bar[$0, $1] != empty[$0, $1] }.map(\.0)
      #expect((columns.max() ?? -1) - (columns.min() ?? 0) + 1 >= minimum)
    }
  }

  @Test(arguments: Scene.plainThemes + ["fighter", "rpg", "system7"]) func aClearTrackShowsThePage(theme: String) throws
  {
    var scene = try Scene.small(theme, width: 60, height: 40)
    scene.trackColor = .clear
    #expect(try scene.bitmap(value: 0)[30, theme == "rpg" ? 5 : 20].alpha == 0)
  }

  @Test(arguments: Scene.themeNames) func aThemeWarnsOfNothingTakesAColorAndMovesWhileIndeterminate(theme: String)
    throws
  {
    var scene = try Scene(theme: theme)
    scene.isIndeterminate = false
    let plain = try scene.bitmap(value: 0.5)
    #expect(scene.warnings() == [])
    scene.progressColor = Color(hex: 0xFF80FF)
    #expect(try scene.bitmap(value: 0.5).meanDifference(from: plain) > 0.3)
    scene.isIndeterminate = true
    #expect(try scene.bitmap(value: 0, time: 0.1).meanDifference(from: scene.bitmap(value: 0, time: 0.4)) > 0.3)
  }

  @Test(arguments: Scene.themeNames.dropFirst(6), [0.5, 1, 2])
  func anExactThemeTellsNearlyEmptyAndNearlyFullApart(theme: String, factor: Double) throws {
    var scene = try Scene(theme: theme)
    scene.isIndeterminate = false
    // The hero's margin takes half its height.
    scene.size = Size(
      width: scene.size.width * factor, height: scene.size.height * max(factor, theme == "hero" ? 1 : 0))
    #expect(scene.hasExactFill && scene.warnings() == [] && scene.usedFiles == [])
    #expect(
      try SceneEvaluator(scene).visibleTexts(at: Moment(value: 1, time: 0)).allSatisfy { $0.run.font.family == "5x7" })
    #expect(try Set([0, 0.01, 0.5, 0.99, 1].map { try scene.bitmap(value: $0) }).count == 5)
  }

  @Test func theSpinnerSleepsBetweenItsStepsAndShowsAValueThatItIsGiven() throws {
    let spinner = try Scene(theme: "spinner")
    let next = try #require(try SceneEvaluator(spinner).nextChange(after: Moment(value: 0, time: 0.1)))
    #expect(spinner.isIndeterminate && spinner.period == 0.96 && abs(next - 0.16) < 1e-9)
    #expect(try !Scene(json: "{ version: 1, theme: 'spinner', value: 0.5 }").isIndeterminate)
    #expect(try Scene(json: "{ version: 1, theme: 'spinner', value: 0.5, indeterminate: true }").isIndeterminate)
  }

  @Test func thePixelThemeHasNoAntialiasing() throws {
    var scene = try Scene.small("pixel", width: 70.3, height: 20.4)
    scene.scale = 1.7
    let bitmap = try scene.bitmap(value: 0.613)
    #expect(Set(bitmap.places.map { bitmap[$0, $1].alpha }) == [0, 255])
    #expect(Set(bitmap.places.map { bitmap[$0, $1] }).count <= 12)
  }
}
