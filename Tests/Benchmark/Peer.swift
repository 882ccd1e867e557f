import Foundation

/// A program that draws the benchmark's pictures with another library. `Peers/thorvg.c` describes the arguments.
struct Peer {
  /// A peer that is ready to be timed on one picture.
  struct Trial {
    /// Returns the seconds that a frame takes.
    let time: () throws -> Double
    /// The mean difference from our picture, in levels of 255.
    let difference: Double
    let sample: Data
  }

  let program: String
  /// Its passes are ours divided by this, so that the runs take about as long.
  var slowness: Int = 1
  var options: [String] = []

  static func thorVG(library: String) throws -> Peer {
    try FileManager.default.createSymbolicLink(atPath: temporary("libthorvg-1.so.1"), withDestinationPath: library)
    try run([
      "cc", "-O2", peer("thorvg.c"), library, "-lm", "-Wl,-rpath,\(scratch.path):\(library.dropLast(15))", "-o",
      temporary("thorvg"),
    ])
    return Peer(program: temporary("thorvg"), slowness: 20)
  }

  /// Nil unless the C++ compiler finds Blend2D's header. With that, a peer that does not build is an error.
  static func blend2D() throws -> (whole: Peer, tuned: Peer)? {
    guard (try? run(["c++", "-E", "-x", "c++", "-include", "blend2d/blend2d.h", "/dev/null"])) != nil else {
      return nil
    }
    let program: String = temporary("blend2d")
    try run(["c++", "-O2", "-std=c++17", peer("blend2d.cpp"), "-lblend2d", "-o", program])
    return (Peer(program: program, options: ["whole"]), Peer(program: program, options: ["tuned"]))
  }
}
