@_exported import RetroCompositor
@_exported import RetroLayers

/// The release of the library, as major.minor.patch.
public let retroProgressBarVersion: String = "1.3.0"
