@_exported import RetroImages
