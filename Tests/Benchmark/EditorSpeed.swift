import Foundation
import RetroProgressBar

extension Installation {
  /// In headless Chromium, whose animation frames come 60 times a second.
  func measureEditor() throws {
    let script = peer("../../Editor/speed.mjs")
    let output = try run(["env", "RETROBAR=\(tool)", "node", script] + Scene.themeNames, capturing: true)
    printHeading(["In the editor, at 2×", "From a change to its picture", "The worst of 21", "Frames a second"])
    for line in String(decoding: output, as: UTF8.self).split(separator: "\n") {
      let words = line.split(separator: " ")
      let figures = words.dropFirst().compactMap { Double($0) }
      printRow(
        ["`\(words[0])`", duration(figures[0] / 1000), duration(figures[1] / 1000), String(format: "%.1f", figures[2])])
    }
  }
}
