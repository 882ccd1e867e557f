import Foundation
import RetroProgressBar
import Testing

@testable import TestSupport

struct CommandLineTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func theFirstExampleWritesASheetQuietly() throws {
    let result = try scratch.retrobar("sheet --values 101 --size 320x20 --scale 2 -o bar.png")
    #expect(result.status == 0 && result.output + result.errors == "")
    let atlas = try scratch.json("bar.json")
    #expect(atlas.animations.bar.items.count == 101 && atlas.frames.bar_100.frame.w.integer == 640)
  }

  @Test func styleOptionsOverrideTheScene() throws {
    try scratch.retrobar(
      """
      render CLASSIC --size=20X90 --scale 1.5 --color RED --track-color #000 --corner-radius 4 --border-width 3 \
      --border-colors rgb(0,255,0),blue --direction Up --value 40% --time 0.5 -o bar.PNG
      """)
    let document = """
      { version: 1, size: [20, 90], scale: 1.5, color: 'red', trackColor: 'black', cornerRadius: 4, borderWidth: 3,
        borderColors: ['lime', 'blue'], direction: 'up' }
      """
    try expectAlike(scratch.bitmap("bar.PNG"), Scene(json: document).bitmap(value: 0.4, time: 0.5))
  }

  @Test func rawFramesPlayTheSteps() throws {
    let result = try scratch.retrobar("frames --size 60x16 --value 0.2 --step 0:1:2:linear --fps 2 --range 1..2 -o -")
    let isSame =
      try result.bytes
      == [(0.4, 0.5), (0.2 + 0.8 / 2, 1)].flatMap { try Scene.small().bitmap(value: $0, time: $1).bytes }
    #expect(isSame)
  }

  @Test(arguments: [
    ("render --value nan", "not a finite number"), ("render --size 0x20", "above 0"),
    ("render --size 320", "WIDTHxHEIGHT"),
    ("render --colour red", "did you mean '--color'"), ("rendr", "did you mean 'render'"), ("render agua", "'aqua'"),
    ("render --color bleu", "'blue'"), ("render --scale 1,5", "with a point"), ("render none.json", "No such file"),
    ("render --values 3", "belongs to frames"), ("sheet --values 3 --step 0:1", "cannot be used together"),
    ("xp render", "the command comes first"), ("scene", "> FILE"), ("parts", "name a folder"),
    ("sheet --for unity", "one of: json"), ("sheet --jobs 0", "at least 1"), ("sheet --columns -1", "columns"),
    ("render --size 32768x1", "limit of 32767"), ("render --size 8192x8193", "8192 × 8192"),
    ("sheet --values 1000001", "limit of 1000000"), ("animate --fps 1001", "limit"),
    ("sheet --max-size 32768", "32767"),
    ("sheet --size 8000x8000 --max-size 32767 --values 5", "16384 × 16384"),
    ("render --scale 400 --size 1x1", "blur limit"),
    ("render /dev/zero", "limit of 4 MiB"),
  ])
  func badInputGetsOneLineAndLeavesTheOldFile(line: String, message: String) throws {
    try scratch.write("old", to: "bar.png")
    let result = try scratch.retrobar(line + " -o bar.png")
    #expect(result.status == 2 && result.output == "")
    #expect(result.errors.contains(message) && result.errors.count { $0 == "\n" } == 1)
    #expect(try scratch.names() == ["bar.png"] && scratch.text("bar.png") == "old")
  }

  @Test(arguments: ["sheet fill.json -o fill.png", "parts fill.json -o .", "render fill.json -o ./heart.png"])
  func anExportNeverReplacesItsOwnInput(line: String) throws {
    try scratch.retrobar("render -o heart.png")
    try scratch.write("{ version: 1, extraLayers: [{ kind: 'image', path: 'heart.png' }] }", to: "fill.json")
    let before = try scratch.names().map(scratch.bytes)
    let result = try scratch.retrobar(line + " --size 20x4")
    #expect(result.status == 2 && result.errors.contains("which it is made from"))
    #expect(try scratch.names().map(scratch.bytes) == before)
  }

  @Test(arguments: [
    ("animate --duration 1", "stays empty"), ("sheet --for phaser --indeterminate --values 2", "use --phases"),
    ("render --direction up", "--size 20x320"), ("render win95 --border-colors red", "--border-width"),
    ("render --value 60 --step 0:1:1:ease-in-out", "clamped to 1"),
  ])
  func aLikelySlipGetsAWarning(line: String, message: String) throws {
    let result = try scratch.retrobar(line + " -o bar.png")
    #expect(result.status == 0 && result.errors.contains(message))
  }

  @Test func diffAndVerifyExitWithOneWhenPicturesDiffer() throws {
    try scratch.write("{ version: 1, size: [60, 16] }", to: "case.json")
    #expect(try ["missing", "never"].map { try scratch.retrobar("verify . --record \($0)").status } == [1, 0])
    try scratch.retrobar("render case.json --value 0.7 -o stray.png")
    #expect(try scratch.retrobar("verify .").output.contains("stray.png: this golden has no scene"))
    let pairs = [
      "case.png case.png", "case.png stray.png -o d.png", "case.png stray.png --tolerance 255", "case.png case.json",
    ]
    #expect(try pairs.map { try scratch.retrobar("diff \($0)").status } == [0, 1, 0, 2])
    #expect(try scratch.bitmap("d.png").height == 56)
  }

  @Test func everyCommandsHelpHasAnExample() throws {
    let overview = try scratch.retrobar("--help").output
    let names = overview.split(separator: "\n").filter { $0.hasPrefix("  ") && !$0.contains("retrobar") }.map {
      $0.split(separator: " ")[0]
    }
    #expect(names.count >= 12)
    for name in names {
      #expect(try scratch.retrobar("\(name) --help").output.contains("Examples:\n  retrobar \(name)"))
    }
    #expect(
      try scratch.retrobar("themes").output
        == "classic\naqua\nwin95\nxp\naero\npixel\nring\nspinner\nfighter\nrpg\nplayer\nsystem7\ngauge\nhearts\norb\nbattery\nhero\n"
    )
  }

  @Test func bashCompletesCommandsOptionsAndChoices() throws {
    let result = try scratch.shell(
      """
      eval "$(retrobar completions bash)"
      ask() { COMP_WORDS=(retrobar "$@"); COMP_CWORD=$#; _retrobar || true; echo "${COMPREPLY[*]}"; }
      ask sh; ask sheet --pow; ask sheet --for go; ask render aq
      """)
    #expect(result.output == "sheet\n--power-of-two\ngodot\naqua\n")
  }

  @Test(.needs("zsh", "fish")) func zshParsesItsScriptAndFishCompletes() throws {
    let result = try scratch.shell(
      """
      retrobar completions zsh | zsh -n
      retrobar completions fish > script; fish -c 'source script; complete -C "retrobar sheet --for go"'
      """)
    #expect(result.output.hasPrefix("godot"), "\(result.errors)")
  }
}
