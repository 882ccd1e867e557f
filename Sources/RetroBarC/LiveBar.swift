// swift-format-ignore-file: AlwaysUseLowerCamelCase

import CRetroBar
import RetroProgressBar

@c @implementation
public func retrobar_set_value(_ bar: OpaquePointer?, _ value: Double) -> retrobar_status {
  status(for: bar) { try $0.setValue(value) }
}

@c @implementation
public func retrobar_animate(_ bar: OpaquePointer?, _ value: Double, _ duration: Double, _ curve: UnsafePointer<CChar>?)
  -> retrobar_status
{
  status(for: bar) { try $0.setValueWithAnimation(value, duration: duration, animationType: TimingCurve(curve)) }
}

@c @implementation
public func retrobar_follow(_ bar: OpaquePointer?, _ value: Double) -> retrobar_status {
  status(for: bar) { try $0.follow(value) }
}

@c @implementation
public func retrobar_set_named(_ bar: OpaquePointer?, _ name: UnsafePointer<CChar>?, _ value: Double) -> retrobar_status
{
  status(for: bar) { try $0.setValue(value, named: text(name, "name")) }
}

@c @implementation
public func retrobar_animate_named(
  _ bar: OpaquePointer?, _ name: UnsafePointer<CChar>?, _ value: Double, _ duration: Double,
  _ curve: UnsafePointer<CChar>?
) -> retrobar_status {
  status(for: bar) {
    try $0.setValue(value, named: text(name, "name"), duration: duration, animationType: TimingCurve(curve))
  }
}

@c @implementation
public func retrobar_set_state(_ bar: OpaquePointer?, _ name: UnsafePointer<CChar>?, _ state: UnsafePointer<CChar>?)
  -> retrobar_status
{
  status(for: bar) { try $0.setState(text(state, "state"), of: text(name, "name")) }
}

@c @implementation
public func retrobar_trigger(_ bar: OpaquePointer?, _ name: UnsafePointer<CChar>?) -> retrobar_status {
  status(for: bar) { try $0.trigger(text(name, "name")) }
}

@c @implementation
public func retrobar_get_named(
  _ bar: OpaquePointer?, _ name: UnsafePointer<CChar>?, _ value: UnsafeMutablePointer<Double>?
) -> retrobar_status {
  status(for: bar) { try required(value, "value").pointee = $0.value(named: text(name, "name")) }
}

@c @implementation
public func retrobar_is_animating(_ bar: OpaquePointer?, _ animating: UnsafeMutablePointer<Int32>?) -> retrobar_status {
  status(for: bar) { try required(animating, "animating").pointee = $0.isAnimating ? 1 : 0 }
}

@c @implementation
public func retrobar_advance(_ bar: OpaquePointer?, _ seconds: Double) -> retrobar_status {
  status(for: bar) { try $0.advance(by: seconds) }
}

@c @implementation
public func retrobar_current(
  _ bar: OpaquePointer?, _ value: UnsafeMutablePointer<Double>?, _ time: UnsafeMutablePointer<Double>?
) -> retrobar_status {
  status(for: bar) { bar in
    let value: UnsafeMutablePointer<Double> = try required(value, "value")
    let time: UnsafeMutablePointer<Double> = try required(time, "time")
    value.pointee = bar.value
    time.pointee = bar.time
  }
}

@c @implementation
public func retrobar_changed_rect(_ bar: OpaquePointer?, _ rect: UnsafeMutablePointer<retrobar_rect>?)
  -> retrobar_status
{
  status(for: bar) { bar in
    try required(rect, "rect").pointee = retrobar_rect(bar.changedRect())
  }
}

@c @implementation
public func retrobar_render_changes(
  _ bar: OpaquePointer?, _ pixels: UnsafeMutableRawPointer?, _ length: Int, _ stride: Int, _ format: retrobar_format,
  _ written: UnsafeMutablePointer<retrobar_rect>?
) -> retrobar_status {
  status(for: bar) { bar in
    let changed = try bar.renderChanges(into: buffer(pixels, length), stride: stride, format: PixelFormat(format))
    written?.pointee = retrobar_rect(changed)
  }
}

@c @implementation
public func retrobar_next_change(_ bar: OpaquePointer?, _ seconds: UnsafeMutablePointer<Double>?) -> retrobar_status {
  status(for: bar) { try required(seconds, "seconds").pointee = $0.timeUntilNextChange ?? .infinity }
}

extension TimingCurve {
  fileprivate init(_ name: UnsafePointer<CChar>?) throws {
    self = try name == nil ? .easeInEaseOut : TimingCurve(parsing: text(name, "curve"))
  }
}

extension retrobar_rect {
  init(_ rect: PixelRect) {
    self.init(x: Int32(rect.x), y: Int32(rect.y), width: Int32(rect.width), height: Int32(rect.height))
  }
}
