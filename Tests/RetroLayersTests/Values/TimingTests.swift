import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct TimingTests {
  @Test(arguments: [
    ("linear", [0, 0, 1, 1]), ("easeIn", [0.42, 0, 1, 1]), ("EASEOUT", [0, 0, 0.58, 1]),
    ("easeInEaseOut", [0.42, 0, 0.58, 1]), ("default", [0.25, 0.1, 0.25, 1]),
    ("0.3,-0.5,0.6,1.8", [0.3, -0.5, 0.6, 1.8]),
    ("cubic-bezier(0, 1, 1, 0)", [0, 1, 1, 0]),
  ])
  func aCurvePassesThroughThePointsOfItsBezier(name: String, controls: [Double]) throws {
    let curve = try TimingCurve(parsing: name)
    for t in stride(from: 0.0, through: 1, by: 0.05) {
      let weights = (3 * t * pow(1 - t, 2), 3 * t * t * (1 - t))
      let x = weights.0 * controls[0] + weights.1 * controls[2] + pow(t, 3)
      let y = weights.0 * controls[1] + weights.1 * controls[3] + pow(t, 3)
      #expect(abs(curve.progress(at: x) - y) < 1e-6)
    }
  }

  @Test func aCurveMayNotRunBackInTime() {
    expectError("x1") { try TimingCurve(x1: 1.5, y1: 0, x2: 1, y2: 1) }
    expectError("y2") { try TimingCurve(x1: 0, y1: 0, x2: 1, y2: .nan) }
  }

  @Test func eachStepStartsFromTheValueThatShows() throws {
    let steps = [Timeline.Step(at: 2, to: 0, curve: .linear), Timeline.Step(at: 1, to: 1, duration: 2, curve: .linear)]
    let timeline = try Timeline(start: 0.5, steps: steps)
    #expect([-1, 1, 1.5, 2, 2.5, 3, 99].map(timeline.value) == [0.5, 0.5, 0.625, 0.75, 0.375, 0, 0])
    #expect(timeline.end == 3)
  }

  @Test func anOvershootStaysWithinTheBar() throws {
    let curve = try TimingCurve(x1: 0.3, y1: 3, x2: 0.6, y2: 3)
    #expect(try Timeline(steps: [Timeline.Step(at: 0, to: 1, curve: curve)]).value(at: 0.5) == 1)
  }

  @Test func stepsAreReadAsTyped() throws {
    #expect(try Timeline.Step(parsing: "1:60%") == Timeline.Step(at: 1, to: 0.6, duration: 1, curve: .easeInEaseOut))
    #expect(
      try Timeline.Step(parsing: " 0 : .5 :2: Linear") == Timeline.Step(at: 0, to: 0.5, duration: 2, curve: .linear))
    expectError("AT:VALUE") { try Timeline.Step(parsing: "1") }
    expectError("with a point") { try Timeline.Step(parsing: "0:0,5") }
    expectError("'easeIn'") { try Timeline.Step(parsing: "0:1:1:easeln") }
  }

  @Test func periodsCombineToTheirLeastCommonMultiple() throws {
    #expect(Scene.classic.period == 4.5)
    #expect(try Scene(theme: "win95").period == nil)
    let period = try Scene(layers: "{ kind: 'tile', period: 0.4 }, { kind: 'tile', period: 0.6 }").period
    #expect(abs(try #require(period) - 1.2) < 1e-12)
  }
}
