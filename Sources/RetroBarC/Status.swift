// swift-format-ignore-file: AlwaysUseLowerCamelCase

import CRetroBar
import RetroPlatform
import RetroProgressBar

struct NullPointer: Error, CustomStringConvertible {
  let name: String
  var description: String { "'\(name)' is NULL" }
}

func required<Pointer>(_ pointer: Pointer?, _ name: String) throws -> Pointer {
  guard let pointer else { throw NullPointer(name: name) }
  return pointer
}

func text(_ pointer: UnsafePointer<CChar>?, _ name: String) throws -> String {
  guard let text = String(validatingCString: try required(pointer, name)) else {
    throw RetroBarError("'\(name)' is not valid UTF-8")
  }
  return text
}

func buffer(_ pixels: UnsafeMutableRawPointer?, _ length: Int) throws -> UnsafeMutableRawBufferPointer {
  // A size_t past Int.max arrives as a negative number.
  UnsafeMutableRawBufferPointer(start: try required(pixels, "pixels"), count: max(length, 0))
}

extension PixelFormat {
  private static let inOrder: [PixelFormat] = allCases

  init(_ format: retrobar_format) throws {
    guard format.rawValue < Self.inOrder.count else {
      throw RetroBarError(
        "there is no pixel format \(Int32(bitPattern: format.rawValue)); they run from 0 to \(Self.inOrder.count - 1)")
    }
    self = Self.inOrder[Int(format.rawValue)]
  }
}

/// Runs `body`. If it throws, stores the message for `retrobar_last_error` on this thread and returns an error status.
func status(of body: () throws -> Void) -> retrobar_status {
  do {
    try body()
    return RETROBAR_OK
  } catch {
    free(pthread_getspecific(messageKey))
    pthread_setspecific(messageKey, strdup("\(error)"))
    return error is NullPointer ? RETROBAR_NULL_POINTER : RETROBAR_FAILED
  }
}

func status(for handle: OpaquePointer?, of body: (RetroProgressBar) throws -> Void) -> retrobar_status {
  status { try body(Handle.at(handle).takeUnretainedValue().bar) }
}

private let messageKey: pthread_key_t = {
  var key = pthread_key_t()
  pthread_key_create(&key) { free($0) }
  return key
}()

private let noMessage: StaticString = ""

@c @implementation
public func retrobar_last_error() -> UnsafePointer<CChar>? {
  UnsafeRawPointer(pthread_getspecific(messageKey) ?? UnsafeMutableRawPointer(mutating: noMessage.utf8Start))
    .assumingMemoryBound(to: CChar.self)
}
