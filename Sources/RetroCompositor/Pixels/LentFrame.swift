/// A frame where it was painted: in Cairo's format, with no padding. Its compositor's next frame overwrites it.
package struct LentFrame: @unchecked Sendable {
  let surface: Surface

  package func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) rethrows {
    defer { withExtendedLifetime(surface) {} }
    try body(UnsafeRawBufferPointer(start: surface.address(x: 0, y: 0), count: surface.byteCount))
  }
}
