@_exported import RetroPlayback
@_exported import RetroSupport
