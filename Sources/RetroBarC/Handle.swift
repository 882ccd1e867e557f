import CRetroBar
import RetroPlatform
import RetroProgressBar

/// What a `retrobar *` points to.
final class Handle {
  let bar: RetroProgressBar
  /// The lines that the host was last given.
  var warnings: UnsafeMutablePointer<CChar>? { didSet { free(oldValue) } }

  private init(_ bar: RetroProgressBar) {
    self.bar = bar
  }

  deinit { free(warnings) }

  static func at(_ pointer: OpaquePointer?) throws -> Unmanaged<Handle> {
    Unmanaged<Handle>.fromOpaque(UnsafeRawPointer(try required(pointer, "bar")))
  }

  /// Leaves in `result` a handle that the host owns, or NULL if there is no bar.
  static func create(
    in result: UnsafeMutablePointer<OpaquePointer?>?, named name: String, _ make: () throws -> RetroProgressBar
  ) -> retrobar_status {
    status {
      let result: UnsafeMutablePointer<OpaquePointer?> = try required(result, name)
      result.pointee = nil
      result.pointee = OpaquePointer(Unmanaged.passRetained(Handle(try make())).toOpaque())
    }
  }
}
