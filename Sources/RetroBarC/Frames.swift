// swift-format-ignore-file: AlwaysUseLowerCamelCase

import CRetroBar
import RetroPlatform
import RetroProgressBar

nonisolated(unsafe) private let version: UnsafePointer<CChar>? = UnsafePointer(strdup(retroProgressBarVersion))

@c @implementation
public func retrobar_version() -> UnsafePointer<CChar>? { version }

@c @implementation
public func retrobar_create(_ scene: UnsafePointer<CChar>?, _ bar: UnsafeMutablePointer<OpaquePointer?>?)
  -> retrobar_status
{
  create(in: bar) {
    let source = try text(scene, "scene")
    let isDocument = source.utf8.contains(where: "{[\"".utf8.contains)
    guard isDocument || !source.normalized.hasSuffix(".json") else {
      throw RetroBarError("\(source.quoted) is a path; pass it to retrobar_open, or pass the file's text")
    }
    return try isDocument ? Scene(json: source) : Scene(theme: source)
  }
}

@c @implementation
public func retrobar_open(_ path: UnsafePointer<CChar>?, _ bar: UnsafeMutablePointer<OpaquePointer?>?)
  -> retrobar_status
{
  create(in: bar) { try Scene(contentsOfFile: text(path, "path")) }
}

private func create(in bar: UnsafeMutablePointer<OpaquePointer?>?, scene: () throws -> Scene) -> retrobar_status {
  Handle.create(in: bar, named: "bar") {
    let created: RetroProgressBar = RetroProgressBar(scene: try scene())
    // The host can still fix an invalid size with `retrobar_set_size`, but any other error, such as a missing font in a
    // keyed property, must fail now.
    if (try? created.scene.checkGeometry()) != nil { _ = try created.evaluator() }
    return created
  }
}

@c @implementation
public func retrobar_clone(_ bar: OpaquePointer?, _ copy: UnsafeMutablePointer<OpaquePointer?>?) -> retrobar_status {
  Handle.create(in: copy, named: "copy") { try Handle.at(bar).takeUnretainedValue().bar.copy() }
}

@c @implementation
public func retrobar_update(_ bar: OpaquePointer?, _ json: UnsafePointer<CChar>?) -> retrobar_status {
  status(for: bar) { try $0.update(json: text(json, "json")) }
}

@c @implementation
public func retrobar_destroy(_ bar: OpaquePointer?) {
  try? Handle.at(bar).release()
}

@c @implementation
public func retrobar_set_size(_ bar: OpaquePointer?, _ width: Double, _ height: Double, _ scale: Double)
  -> retrobar_status
{
  status(for: bar) { bar in
    var scene = bar.scene
    scene.size = Size(width: width, height: height)
    scene.scale = scale
    try scene.checkGeometry()
    bar.scene = scene
  }
}

@c @implementation
public func retrobar_pixel_size(
  _ bar: OpaquePointer?, _ width: UnsafeMutablePointer<Int32>?, _ height: UnsafeMutablePointer<Int32>?
) -> retrobar_status {
  status(for: bar) { bar in
    let width: UnsafeMutablePointer<Int32> = try required(width, "width")
    let height: UnsafeMutablePointer<Int32> = try required(height, "height")
    let size: (width: Int, height: Int) = try bar.scene.pixelSize()
    width.pointee = Int32(size.width)
    height.pointee = Int32(size.height)
  }
}

@c @implementation
public func retrobar_render(
  _ bar: OpaquePointer?, _ value: Double, _ time: Double, _ pixels: UnsafeMutableRawPointer?, _ length: Int,
  _ stride: Int,
  _ format: retrobar_format
) -> retrobar_status {
  status(for: bar) {
    try $0.render(
      value: value, time: time, into: PixelBuffer(buffer(pixels, length), stride: stride, format: PixelFormat(format)))
  }
}

@c @implementation
public func retrobar_draw(_ bar: OpaquePointer?, _ value: Double, _ time: Double, _ context: OpaquePointer?)
  -> retrobar_status
{
  status(for: bar) { try $0.draw(value: value, time: time, in: required(context, "context")) }
}
