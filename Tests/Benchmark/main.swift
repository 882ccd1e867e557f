import CCairo
import Foundation
import RetroProgressBar

// Run this through .scripts/benchmark, which passes the installed tool's path.
let tool: String = CommandLine.arguments.dropFirst().first ?? "retrobar"

func compareDrawing() throws {
  printRow("Work, one thread", "Ours", "Chromium", "Faster by", "Copying a frame", "Mean difference")
  printRow("---", "---", "---", "---", "---", "---")
  let period = Workload(width: 320, height: 24, scale: 2, frames: 270, seconds: 4.5)
  for (workload, detail) in [
    (Workload(width: 353, height: 10, scale: 2, frames: 270, seconds: 1.5), "shimmer always moving"),
    (period, "a whole period"),
    (Workload(width: 1280, height: 64, scale: 3, frames: 90, seconds: 1.5), "shimmer always moving"),
  ] {
    let ((ours, floor), (peer, difference)) = (try workload.measure(), try workload.measurePeer())
    printRow(
      "\(workload.title), \(detail)", duration(ours), duration(peer), ratio(peer / ours), duration(floor),
      String(format: "%.2f", difference))
  }
  let still = try period.measure(standingStill: true)
  printRow("\(period.title), nothing changes", duration(still.ours), "", "", duration(still.floor), "")
  for theme in Scene.themeNames.dropFirst() {
    var workload = period
    workload.theme = theme
    let (ours, floor) = try workload.measure()
    printRow("\(workload.title), `\(theme)`", duration(ours), "", "", duration(floor), "")
  }
}

func compareSheets() throws {
  let (ourFile, peerFile) = (scratch.appending(path: "ours.png").path, scratch.appending(path: "peer.png").path)
  func kilobytes(_ path: String) throws -> String { "\(try Data(contentsOf: URL(filePath: path)).count / 1000) KB" }
  let drawing = try Workload(width: 320, height: 24, scale: 2, frames: 120, seconds: 4.5).measurePeer().seconds * 120
  for compression in ["default", "fast"] {
    // The peer's frames: 120 in one period, with the value rising evenly.
    let ours = try bestTime(of: 15) {
      try run(
        tool, "sheet", "--size", "320x24", "--scale", "2", "--step", "0:1:\(4.5 * 119 / 120):linear", "--fps",
        "\(120 / 4.5)", "--duration", "4.5", "--compression", compression, "-o", ourFile)
    }
    let sheet = cairo_image_surface_create_from_png(ourFile)
    defer { cairo_surface_destroy(sheet) }
    let peer = drawing + bestTime(of: 5) { cairo_surface_write_to_png(sheet, peerFile) }
    printRow(
      "A sheet of 120 frames of 320 × 24 at 2×, `\(compression)`", "\(duration(ours)), \(try kilobytes(ourFile))",
      "\(duration(peer)), \(try kilobytes(peerFile))", "\(ratio(peer / ours)) faster")
  }
}

func compareStartUp() throws {
  let empty = scratch.appending(path: "empty").path
  let moduleMap = peers.appending(path: "../../../Sources/CCairo").standardized.path
  let includes = String(
    decoding: try run("pkg-config", "--variable=includedir", "cairo", capturing: true).dropLast(), as: UTF8.self)
  try run(
    "swiftc", "-O", peers.appending(path: "empty.swift").path, "-I", moduleMap, "-I", includes + "/cairo", "-I",
    includes + "/freetype2", "-o", empty)
  let ours = try bestTime(of: 50) { try run(tool, "render", "-o", scratch.appending(path: "small.png").path) }
  let peer = try bestTime(of: 50) { try run(empty) }
  printRow("One small PNG", duration(ours), duration(peer), "\(ratio(ours / peer)) its time")
}

try FileManager.default.createDirectory(at: scratch, withIntermediateDirectories: true)
let outcome: Result<Void, any Error> = Result {
  try compareDrawing()
  print()
  printRow("Work, whole process", "Ours", "Peer", "Ratio")
  printRow("---", "---", "---", "---")
  try compareSheets()
  try compareStartUp()
}
try FileManager.default.removeItem(at: scratch)
if case .failure(let error) = outcome {
  print("benchmark: \(error)")
  exit(1)
}
