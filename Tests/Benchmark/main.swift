import Foundation

/// A build that `.scripts/install` has put under a prefix.
struct Installation {
  let prefix: String
  var tool: String { prefix + "/bin/retrobar" }
}

// `.scripts/benchmark` passes the prefix, ThorVG's library, and perhaps the prefix of an earlier build.
let ours: Installation = Installation(prefix: CommandLine.arguments[1])
let earlier: Installation? = CommandLine.arguments.dropFirst(3).first.map(Installation.init)

try FileManager.default.createDirectory(at: scratch, withIntermediateDirectories: true)
let outcome: Result<Void, any Error> = Result {
  try ours.compareWithPeers(thorVG: CommandLine.arguments[2], earlier: earlier)
  try ours.compareWithBlend2D()
  try ours.compareThemes()
  try ours.compareHostLoops(earlier: earlier)
  try ours.compareCrowds(earlier: earlier)
  try ours.compareClones()
  try ours.measureGrowth(earlier: earlier)
  try compareUpdates()
  try ours.measureEditor()
  try ours.measureExports(earlier: earlier)
  try ours.measureRigs()
  try ours.timeCPlayer()
  try ours.measureCPlayer()
}
try FileManager.default.removeItem(at: scratch)
if case .failure(let error) = outcome {
  print("benchmark: \(error)")
  exit(1)
}
