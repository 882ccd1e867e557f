import CRetroBar
import RetroPlatform
import RetroProgressBar

/// The object behind a C `retrobar *` pointer.
final class Handle {
  let bar: RetroProgressBar
  /// The string that `retrobar_warnings` last returned. The handle owns it.
  var warnings: UnsafeMutablePointer<CChar>? { didSet { free(oldValue) } }

  private init(_ bar: RetroProgressBar) {
    self.bar = bar
  }

  deinit { free(warnings) }

  static func at(_ pointer: OpaquePointer?) throws -> Unmanaged<Handle> {
    Unmanaged<Handle>.fromOpaque(UnsafeRawPointer(try required(pointer, "bar")))
  }

  /// Stores in `result` a new handle that the host owns, or NULL if `make` throws.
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
