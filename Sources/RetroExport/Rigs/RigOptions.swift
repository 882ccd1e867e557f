import CRetroEmbedded
import RetroProgressBar

/// How a rig is sampled, packed and described.
public struct RigOptions: Sendable {
  /// The player that the tables are written for.
  public var format: RigFormat
  /// Whether a host may set the bars' colours. That adds quads.
  public var recolors: Bool = false
  /// Whether the rig holds the indeterminate look.
  public var includesMarquee: Bool = true
  /// Whether a rig that differs from the rendered scene by more than its bounds is written all the same.
  public var allowsInexact: Bool = false
  /// Whether the tables also hold the pages' pixels, for a device with no files. It needs a compiled language.
  public var embedsPixels: Bool = false
  /// The scales to write, in place of the scenes' own. With several, all but scale 1 get a suffix such as `@2x`.
  public var scales: [Double] = []
  /// The phases that a second of motion is cut into, where it must be sampled.
  public var framesPerSecond: Double = 30
  /// The characters that a host may give named labels, besides the digits and those of their own texts.
  public var glyphs: String = ""
  /// The longest side of a page, in pixels.
  public var maximumSize: Int = 4096
  /// Whether a page's sides are rounded up to powers of two.
  public var isPowerOfTwo: Bool = false

  /// Creates the default options.
  public init(format: RigFormat = .json) {
    self.format = format
  }
}

/// The language of a rig's tables, and the player that goes beside them.
public struct RigFormat: Sendable {
  /// The name that `--for` takes.
  public let name: String
  let notation: any RigNotation
  var playerFiles: [PlayerFile] = []

  /// JSON, for a player of your own.
  public static let json: RigFormat = RigFormat(name: "json", notation: Notation.json)
  /// JSON, a player for a 2D canvas, PixiJS 8 and Phaser 3, and the element `<retro-bar>`, with their types.
  public static let javaScript: RigFormat = RigFormat(
    name: "js", notation: Notation.json,
    playerFiles: [
      PlayerFile("retrobar-rig.js", embedded: retro_embedded_retrobar_rig_js),
      PlayerFile("retrobar-rig.d.ts", embedded: retro_embedded_retrobar_rig_d_ts),
      PlayerFile("retrobar-element.js", embedded: retro_embedded_retrobar_element_js),
      PlayerFile("retrobar-element.d.ts", embedded: retro_embedded_retrobar_element_d_ts),
    ])
  /// A Lua table and `retrobar_rig.lua`, for LÖVE 11.
  public static let love: RigFormat = RigFormat(
    name: "love", notation: Notation.lua,
    playerFiles: [PlayerFile("retrobar_rig.lua", embedded: retro_embedded_retrobar_rig_lua)])
  /// A GDScript constant, `retrobar_rig.gd` for Godot 3 and 4, and a node for the editor of Godot 4.
  public static let godot: RigFormat = RigFormat(
    name: "godot", notation: Notation.gdScript,
    playerFiles: [
      PlayerFile("retrobar_rig.gd", embedded: retro_embedded_retrobar_rig_gd),
      PlayerFile("retrobar_node.gd", embedded: retro_embedded_retrobar_node_gd),
    ])
  /// The same, with a node for the editor of Godot 3.
  public static let godot3: RigFormat = RigFormat(
    name: "godot3", notation: Notation.gdScript,
    playerFiles: [godot.playerFiles[0], PlayerFile("retrobar_node.gd", embedded: retro_embedded_retrobar_node_3_gd)])
  /// A header and `retrobar_rig.h`, for C99 and C++.
  public static let c: RigFormat = RigFormat(
    name: "c", notation: CHeader(), playerFiles: [PlayerFile("retrobar_rig.h", embedded: retro_embedded_retrobar_rig_h)]
  )
  /// Swift source with the pixels in it, and `RetroBarRig.swift`. They need only the standard library.
  public static let swift: RigFormat = RigFormat(
    name: "swift", notation: SwiftSource(),
    playerFiles: [PlayerFile(name: "RetroBarRig.swift", commentPrefix: "//") { SwiftSource.player }])

  /// Every format.
  public static let all: [RigFormat] = [.json, .javaScript, .love, .godot, .godot3, .c, .swift]
}

/// One of the bars of a rig.
public struct RigEntry: Sendable {
  /// What a player asks for it by.
  public var name: String
  /// What is drawn.
  public var scene: Scene

  /// Creates an entry.
  public init(_ name: String, scene: Scene) {
    self.name = name
    self.scene = scene
  }
}

/// What a rig came to.
public struct RigSummary: Sendable, CustomStringConvertible {
  /// The names of the pages' files.
  public let pages: [String]
  /// The pixels of all the pages.
  public let pixelCount: Int
  /// The most quads that the exporter saw in a frame of any bar, at its exported length and with its own texts.
  public let maximumQuadCount: Int
  /// The largest mean difference from a rendered frame that the exporter saw, in levels of 255.
  public let meanDifference: Double
  /// The least share of a frame's pixels that were within 16 levels.
  public let leastMatchingFraction: Double
  /// All of that in one line.
  public let description: String
}
