// swift-format-ignore-file: AlwaysUseLowerCamelCase

import CRetroBar
import RetroPlatform
import RetroProgressBar

@c @implementation
public func retrobar_set_text(_ bar: OpaquePointer?, _ layer: UnsafePointer<CChar>?, _ newText: UnsafePointer<CChar>?)
  -> retrobar_status
{
  status(for: bar) { try $0.setText(text(newText, "text"), ofLayer: text(layer, "layer")) }
}

@c @implementation
public func retrobar_set_range(_ bar: OpaquePointer?, _ least: Double, _ most: Double) -> retrobar_status {
  status(for: bar) { bar in
    let range: ClosedRange<Double> = try Scene.range(from: [least, most])
    if range != bar.scene.range { bar.scene.range = range }
  }
}

@c @implementation
public func retrobar_layer_frame(
  _ bar: OpaquePointer?, _ layer: UnsafePointer<CChar>?, _ rect: UnsafeMutablePointer<retrobar_rect>?
) -> retrobar_status {
  status(for: bar) { try required(rect, "rect").pointee = retrobar_rect($0.pixelFrame(ofLayer: text(layer, "layer"))) }
}

@c @implementation
public func retrobar_warnings(_ bar: OpaquePointer?, _ lines: UnsafeMutablePointer<UnsafePointer<CChar>?>?)
  -> retrobar_status
{
  status {
    let handle: Handle = try Handle.at(bar).takeUnretainedValue()
    let lines: UnsafeMutablePointer<UnsafePointer<CChar>?> = try required(lines, "lines")
    handle.warnings = strdup(handle.bar.scene.allWarnings.map { $0 + "\n" }.joined())
    lines.pointee = UnsafePointer(handle.warnings)
  }
}
