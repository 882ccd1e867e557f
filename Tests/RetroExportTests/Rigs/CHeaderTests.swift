import Testing

@testable import RetroExport
@testable import TestSupport

/// The player itself is tested in `Tests/Rigs/c_player.py`.
struct CHeaderTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
  }

  private func export(as name: String = "hud.png", _ change: (inout RigOptions) -> Void = { _ in }) throws {
    var options: RigOptions = RigOptions(format: .c)
    change(&options)
    try Exporter(.small("win95")).writeRig(to: scratch[name], options: options)
  }

  private func text(of name: String) throws -> String { String(decoding: try scratch.bytes(name), as: UTF8.self) }

  @Test func exportingAgainReplacesTheHeaders() throws {
    try export { $0.embedsPixels = true }
    #expect(try text(of: "hud.h").contains("hud_rig_pixels_0[]"))
    try scratch.write(text(of: "hud.h").replacing("\n", with: "\r\n"), to: "hud.h")
    try export { $0.scales = [1, 2] }
    #expect(try scratch.names() == ["hud.h", "hud.png", "hud@2x.h", "hud@2x.png", "retrobar_rig.h"])
    #expect(try !text(of: "hud.h").contains("pixels"))
    #expect(try text(of: "hud@2x.h").contains("retrobar_rig_data hud_2x_rig ="))
  }

  @Test(arguments: ["hud.h", "retrobar_rig.h"]) func aHeaderThatWasEditedIsKept(name: String) throws {
    try export()
    let written: String = try text(of: name)
    for edited in ["int mine;\n", "int mine;\n" + written, written + "int mine;\n"] {
      try scratch.write(edited, to: name)
      expectError("would replace", name) { try export() }
      #expect(try text(of: name) == edited)
    }
  }

  @Test func whatCannotBeWrittenIsRefused() throws {
    expectError("name of the player") { try export(as: "retrobar_rig.png") }
    expectError("love cannot embed") {
      try export {
        $0.format = .love
        $0.embedsPixels = true
      }
    }
    #expect(try scratch.names() == [])
  }

  @Test func anyStemGivesAnIdentifier() {
    let stems: [String] = ["int", "my hud@1.5x", "_3d", "*/", "血", "盾"]
    #expect(
      stems.map(CHeader.identifier) == [
        "int_rig", "my_hud_1_5x_rig", "the_3d_rig", "the_rig", "u8840_rig", "u76fe_rig",
      ])
  }
}
