import CRetroCairo
import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

final class HostContextTests {
  private let surface: OpaquePointer = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 140, 140)
  private lazy var context: OpaquePointer = cairo_create(surface)

  deinit {
    cairo_destroy(context)
    cairo_surface_destroy(surface)
  }

  private func pixels(x: Int, y: Int, width: Int, height: Int) throws -> Bitmap {
    let scratch = try Scratch()
    cairo_surface_write_to_png(surface, scratch["host.png"])
    return try scratch.bitmap("host.png").cropped(to: PixelRect(x: x, y: y, width: width, height: height))
  }

  @Test func aMomentBringsItsNamedValues() throws {
    let scene = try Scene(keys: "values: { buffer: 0 }", layers: "{ kind: 'color', within: 'fill', value: 'buffer' }")
    try Compositor().draw(scene, at: Moment(value: 0, values: ["buffer": 0.7]), in: context)
    #expect(try pixels(x: 0, y: 0, width: 100, height: 20).extent().width == 70)
  }

  @Test func theBarIsSharpAtTheHostsDeviceScale() throws {
    var scene = try Scene.small()
    cairo_surface_set_device_scale(surface, 2, 2)
    cairo_translate(context, 3, 5)
    try Compositor().draw(scene, value: 0.6, time: 0.7, in: context)
    scene.scale = 2
    try expectAlike(pixels(x: 6, y: 10, width: 120, height: 32), scene.bitmap(value: 0.6, time: 0.7), within: 1)
  }

  @Test(arguments: Scene.themeNames.filter { $0 != "system7" }) func aTurnedHostGetsTheTurnedBar(theme: String) throws {
    var scene = try Scene.small(theme)
    var quarterTurn = cairo_matrix_t(xx: 0, yx: 2, xy: -2, yy: 0, x0: 32, y0: 0)
    cairo_set_matrix(context, &quarterTurn)
    try Compositor().draw(scene, value: 0.6, time: 0.7, in: context)
    scene.scale = 2
    let turned = try pixels(x: 0, y: 0, width: 32, height: 120)
    let upright = try scene.bitmap(value: 0.6, time: 0.7)
    var restored = upright
    for (x, y) in upright.places { restored[x, y] = turned[31 - y, x] }
    #expect(restored.meanDifference(from: upright) < 1)
  }

  @Test(arguments: [0, 0.1]) func theHostsClipAppliesAndItsStateIsLeftAsFound(angle: Double) throws {
    cairo_rectangle(context, 0, 0, 30, 140)
    cairo_clip(context)
    cairo_rotate(context, angle)
    cairo_set_operator(context, CAIRO_OPERATOR_XOR)
    cairo_move_to(context, 8, 9)
    let source = cairo_get_source(context)
    try Compositor().draw(.classic, value: 1, in: context)
    var x = 0.0
    var y = 0.0
    var matrix = cairo_matrix_t()
    cairo_get_current_point(context, &x, &y)
    cairo_get_matrix(context, &matrix)
    #expect(abs(x - 8) < 0.01 && abs(y - 9) < 0.01 && matrix.xx == cos(angle))
    #expect(cairo_get_operator(context) == CAIRO_OPERATOR_XOR && cairo_get_source(context) == source)
    let row = try pixels(x: 29, y: 12, width: 2, height: 1)
    #expect([row[0, 0].alpha, row[1, 0].alpha] == [255, 0])
  }

  @Test func aFailedContextIsReported() {
    cairo_scale(context, 0, 0)
    expectError("host's context", "invalid matrix") { try Compositor().draw(.classic, value: 1, in: context) }
  }

  @Test(arguments: [0.5, 2, 3]) func theChangedRectangleCoversWhatChangesInTheHost(deviceScale: Double) throws {
    let bar = RetroProgressBar(scene: try .small("aero", width: 44))
    cairo_surface_set_device_scale(surface, deviceScale, deviceScale)
    func draw() throws -> Bitmap {
      cairo_set_source_rgb(context, 1, 1, 1)
      cairo_paint(context)
      try bar.draw(in: context)
      return try pixels(x: 0, y: 0, width: 140, height: 140)
    }
    var last = try draw()
    for value in [0.9, 0.95, 0.3] {
      try bar.setValue(value)
      let promised = try bar.changedRect()
      let next = try draw()
      #expect(!next.changedRect(from: last).isEmpty && promised.contains(next.changedRect(from: last)))
      last = next
    }
    #expect(try bar.changedRect().isEmpty)
  }

  @Test func pixelArtReachesTheHostHardAndZoomed() throws {
    let scene = try Scene(json: "{ version: 1, size: [60, 16], zoom: 2, palette: 'gameboy' }")
    try Compositor().draw(scene, value: 0.6, in: context)
    try expectAlike(pixels(x: 0, y: 0, width: 120, height: 32), scene.bitmap(value: 0.6))
  }
}
