import RetroProgressBar

@testable import TestSupport

/// Each recipe of the cookbook in Swift, under the name of its document. `BuilderTests` also reads this file as text.
enum CookbookTwins {
  static func health() -> Scene {
    Scene(width: 240, height: 20).with(trackColor: 0x222233, trackInset: 2, hasExactFill: true, range: 0...120)
      .with(values: ["trail": .follower(lags: .falls, delay: 0.5, duration: 0.4)])
      .keyed(\.progressColor, .byValue([0: 0xDC143C, 0.3: 0xFFD700, 0.6: 0x32CD32], curve: .hold))
      .layers {
        BackgroundLayer()
        ColorLayer(0xD2691E).within(.fill).value("trail").from("bar")
        ColorLayer().within(.fill)
        ColorLayer().keyed(\.color, .byTime([0: .clear, 0.25: .pink, 0.5: .clear]))
          .within(.fill).opacity(.byValue([0: 1, 0.2: 0], curve: .hold))
        LabelLayer("{value}/{max}", font: Font("5x7", size: 16), color: .white, outlineWidth: 1, rounding: .up)
      }
  }

  static func boss() -> Scene {
    Scene(width: 240, height: 20).with(trackColor: 0x222233, trackInset: 2, hasExactFill: true).layers {
      BackgroundLayer()
      ColorLayer(0xDC143C).within(.fill).value(.byValue([0: 0, 0.333: 1]))
      ColorLayer(.orange).within(.fill).value(.byValue([0.333: 0, 0.667: 1]))
      ColorLayer(0x8A2BE2).within(.fill).value(.byValue([0.667: 0, 1: 1]))
      LabelLayer(font: Font("5x7", size: 16), color: .white, alignment: .right)
        .keyed(\.text, .byValue([0: "x1", 0.333: "x2", 0.667: "x3"])).inset(right: 6)
    }
  }

  static func lives() throws -> Scene {
    try Scene(width: 50, height: 8).with(zoom: 4, hasExactFill: true, snapsToPixels: true).layers {
      try ImageLayer(contentsOfFile: art("hearts.png"), crop: Rect(x: 10, y: 0, width: 10, height: 8), repeats: true)
      try ImageLayer(contentsOfFile: art("hearts.png"), crop: Rect(x: 0, y: 0, width: 10, height: 8), repeats: true)
        .within(.fill)
    }
  }

  static func skin() throws -> Scene {
    try Scene(width: 120, height: 20).with(zoom: 2, trackInset: 5, hasExactFill: true, snapsToPixels: true).layers {
      try ImageLayer(contentsOfFile: art("frame.png"), slice: 6, isSmooth: false)
      try ImageLayer(contentsOfFile: art("fill.png"), slice: 1, isSmooth: false).within(.fill)
    }
  }

  static func cooldown() throws -> Scene {
    try Scene(width: 64, height: 64).layers {
      try ImageLayer(contentsOfFile: art("bolt.png"), isSmooth: false, tint: 0x555555)
      try ImageLayer(contentsOfFile: art("bolt.png"), isSmooth: false).mask(ArcLayer(thickness: nil).inset(-14))
    }
  }

  static func dial() throws -> Scene {
    try Scene(theme: "ring").with(width: 96, height: 96)
      .layers { LabelLayer(font: Font("5x7", size: 16), color: .progress) }
  }

  static func boost() -> Scene {
    Scene(width: 240, height: 40).with(color: .cyan, background: 0x101828, margin: 12, skew: 25).layers {
      TileLayer(colors: [0x2C3A55], count: 10, gap: 4)
      TileLayer(count: 10, gap: 4, advancesInBlocks: true).clipped(false).shadow(color: .progress, blur: 4)
    }
  }

  static func disk() -> Scene {
    Scene(width: 240, height: 16).with(trackColor: 0xDCDCDC, cornerRadius: .infinity)
      .with(values: ["apps": .input(), "photos": .input()]).layers {
        BackgroundLayer()
        ColorLayer(0x3CB371).within(.fill)
        ColorLayer(.orange).within(.fill).value("photos")
        ColorLayer(0xFF6347).within(.fill).value("apps")
      }
  }

  static func balance() -> Scene {
    Scene(width: 240, height: 16).with(trackColor: 0x222233, cornerRadius: 4, hasExactFill: true)
      .keyed(\.progressColor, .byValue([0: 0xFF6347, 0.5: 0x3CB371], curve: .hold)).layers {
        BackgroundLayer()
        ColorLayer().within(.fill).from(0.5)
        ColorLayer(.white).pins(Pin(.centerX), Pin(.width, constant: 2))
      }
  }

  static func knob() -> Scene {
    Scene(width: 48, height: 48).with(color: .orange).layers {
      ArcLayer(start: -135, span: 270, thickness: 4, trackColor: .fixed(0x888888, opacity: 0.4))
      GradientLayer(colors: [0x666677, 0x222233]).inset(7).cornerRadius(.infinity)
      Layer { ColorLayer(.white).frame(x: 22.5, y: 9, width: 3, height: 11).cornerRadius(.infinity) }
        .rotate(.byValue([0: -135, 1: 135]))
    }
  }

  static func boot() throws -> Scene {
    try Scene(theme: "xp").with(width: 240, height: 16, color: 0x4169E1, trackColor: .black, background: .black)
  }

  static func power() -> Scene {
    Scene(width: 50, height: 8).with(trackInset: 2, snapsToPixels: true)
      .layers { PathLayer(color: .track, strokeColor: .black, strokeWidth: 1) }
      .layers { TileLayer(count: 7, gap: 1, advancesInBlocks: true).within(.track) }
  }

  static func timer() -> Scene {
    Scene(width: 20, height: 20)
      .layers { PathLayer(color: .track, strokeColor: .black, strokeWidth: 1).cornerRadius(.infinity) }
      .layers { ArcLayer(thickness: nil).inset(2) }
  }

  private static func art(_ name: String) -> String { fixture("art/\(name)") }
}
