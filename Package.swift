// swift-tools-version: 6.2
import PackageDescription

// Pixel loops are a hundred times slower unoptimised, and snapshot tests run in debug builds.
let alwaysOptimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]
// Checking exclusive access at run time costs a twentieth of a frame. Debug builds still do.
let uncheckedExclusivity: [SwiftSetting] = [
  .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))
]
let providers: [SystemPackageProvider] = [.apt(["libcairo2-dev"]), .brew(["cairo"])]

let package = Package(
  name: "RetroProgressBar",
  platforms: [.macOS(.v15)],
  products: [
    .library(name: "RetroProgressBar", targets: ["RetroProgressBar", "RetroLayers", "RetroCompositor"]),
    .library(name: "RetroExport", targets: ["RetroExport"]),
    .library(name: "RetroSnapshot", targets: ["RetroSnapshot"]),
    .library(name: "RetroSnapshotTesting", targets: ["RetroSnapshotTesting"]),
    .library(name: "RetroBarC", type: .dynamic, targets: ["RetroBarC"]),
    .executable(name: "retrobar", targets: ["retrobar"]),
  ],
  targets: [
    .systemLibrary(name: "CRetroCairo", pkgConfig: "cairo-ft", providers: providers),
    .systemLibrary(name: "CRetroPNG", pkgConfig: "libpng", providers: providers),
    .systemLibrary(name: "CRetroZlib", pkgConfig: "zlib", providers: providers),
    .systemLibrary(name: "CRetroSpans"),
    .systemLibrary(name: "CRetroBar", path: "Sources/RetroBarC/include"),
    .target(name: "CRetroEmbedded", publicHeadersPath: "."),
    .target(name: "RetroPlayback", swiftSettings: alwaysOptimized + uncheckedExclusivity),
    .target(name: "RetroPlatform"),
    .target(name: "RetroSupport", dependencies: ["RetroPlatform"]),
    .target(
      name: "RetroImages", dependencies: ["RetroSupport", "CRetroPNG", "CRetroZlib"], swiftSettings: alwaysOptimized),
    .target(name: "RetroLayers", dependencies: ["RetroImages", "RetroPlayback"], swiftSettings: uncheckedExclusivity),
    .target(
      name: "RetroCompositor", dependencies: ["RetroLayers", "CRetroCairo", "CRetroSpans"],
      swiftSettings: alwaysOptimized + uncheckedExclusivity),
    .target(name: "RetroProgressBar", dependencies: ["RetroCompositor"], swiftSettings: uncheckedExclusivity),
    .target(
      name: "RetroRigs", dependencies: ["RetroProgressBar"], exclude: ["Players"], swiftSettings: alwaysOptimized),
    .target(
      name: "RetroExport", dependencies: ["RetroRigs", "CRetroEmbedded"], exclude: ["Preview/Page"]),
    .target(name: "RetroEditor", dependencies: ["RetroExport", "CRetroEmbedded", "CRetroZlib"], exclude: ["Page"]),
    .target(
      name: "RetroSnapshot", dependencies: ["RetroProgressBar"], resources: [.embedInCode("Report/report.html")],
      swiftSettings: alwaysOptimized),
    .target(name: "RetroSnapshotTesting", dependencies: ["RetroSnapshot"]),
    .target(
      name: "RetroBarC", dependencies: ["RetroProgressBar", "CRetroBar"], exclude: ["include", "exports.map"],
      linkerSettings: [
        .unsafeFlags(["-Xlinker", "-soname=libRetroBarC.so.1"], .when(platforms: [.linux], configuration: .release))
      ]),
    .executableTarget(name: "retrobar", dependencies: ["RetroEditor", "RetroExport", "RetroSnapshot"]),
    .executableTarget(
      name: "RetroBenchmark", dependencies: ["RetroProgressBar"], path: "Tests/Benchmark", exclude: ["Peers"]),
    .testTarget(name: "TestSupport", dependencies: ["RetroProgressBar"]),
    .testTarget(name: "RetroImagesTests", dependencies: ["TestSupport"]),
    .testTarget(name: "RetroLayersTests", dependencies: ["TestSupport"]),
    .testTarget(name: "RetroCompositorTests", dependencies: ["TestSupport", "CRetroCairo"]),
    .testTarget(name: "RetroProgressBarTests", dependencies: ["TestSupport"]),
    .testTarget(
      name: "RetroSnapshotTests", dependencies: ["TestSupport", "RetroSnapshotTesting", "CRetroCairo"],
      exclude: ["__Snapshots__"]),
    .testTarget(name: "RetroBarCTests", dependencies: ["TestSupport", "RetroBarC"]),
    .testTarget(name: "RetroExportTests", dependencies: ["TestSupport", "RetroExport"]),
    .testTarget(name: "RetroEditorTests", dependencies: ["TestSupport", "RetroEditor"]),
    .testTarget(name: "retrobarTests", dependencies: ["TestSupport", "retrobar"]),
  ],
  cLanguageStandard: .c2x
)

// For CI. As a flag of one command, this would have the next command build everything again.
if Context.environment["RETROBAR_WARNINGS_ARE_ERRORS"] != nil {
  for target in package.targets where [.regular, .executable].contains(target.type) && target.name != "CRetroEmbedded" {
    target.swiftSettings = (target.swiftSettings ?? []) + [.treatAllWarnings(as: .error)]
  }
}
