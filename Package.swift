// swift-tools-version: 6.2
import PackageDescription

// Pixel loops are a hundred times slower unoptimised, and snapshot tests run in debug builds.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]
let cairoProviders: [SystemPackageProvider] = [.apt(["libcairo2-dev"]), .brew(["cairo"])]

let package = Package(
  name: "RetroProgressBar",
  platforms: [.macOS(.v15)],
  products: [
    .library(name: "RetroProgressBar", targets: ["RetroProgressBar"])
  ],
  targets: [
    .systemLibrary(name: "CCairo", pkgConfig: "cairo-ft", providers: cairoProviders),
    .systemLibrary(name: "CPNG", pkgConfig: "libpng", providers: cairoProviders),
    .systemLibrary(name: "CZlib", pkgConfig: "zlib", providers: cairoProviders),
    .target(name: "RetroPlatform"),
    .target(name: "RetroLayers", dependencies: ["RetroPlatform"]),
    .target(
      name: "RetroCompositor", dependencies: ["RetroLayers", "CCairo", "CPNG", "CZlib"], swiftSettings: alwaysOptimized),
    .target(name: "RetroProgressBar", dependencies: ["RetroCompositor"]),
  ]
)
