@_exported import RetroSupport
