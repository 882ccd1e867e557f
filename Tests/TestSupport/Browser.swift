import Foundation
import RetroProgressBar
import Testing

/// Headless Chromium with one page, driven through its DevTools pipe.
final class Browser {
  /// What the page logged as an error or a warning, or threw.
  private(set) var consoleErrors: [String] = []
  private let (commands, replies) = (Pipe(), Pipe())
  private let profile: Scratch
  private let program: Running
  private var unread = Data()
  private var lastID = 0
  private var session: String?

  init(opening path: String) throws {
    profile = try Scratch()
    let launch = """
      exec chromium --headless --no-sandbox --disable-gpu --disable-background-networking --force-color-profile=srgb \
        --user-data-dir=. --remote-debugging-pipe 3<&0 4>&1 >/dev/null
      """
    program = try Running(["sh", "-c", launch], in: profile, input: commands, output: replies)
    let target = try call("Target.createTarget", ["url": "about:blank"]).targetId.string ?? ""
    session = try call("Target.attachToTarget", ["targetId": target, "flatten": true]).sessionId.string
    for domain in ["Runtime", "Log"] { try call("\(domain).enable") }
    try call("Page.navigate", ["url": URL(filePath: path).absoluteString])
    try wait(for: "location.protocol === 'file:' && document.readyState === 'complete'")
  }

  deinit {
    // Chromium quits when the pipe closes.
    try? commands.fileHandleForWriting.close()
    _ = try? program.finish()
  }

  @discardableResult
  func evaluate(_ script: String) throws -> JSONValue {
    let reply = try call("Runtime.evaluate", ["expression": script, "awaitPromise": true, "returnByValue": true])
    try #require(reply.exceptionDetails.members.isEmpty, "\(reply.exceptionDetails.exception.description.string ?? "")")
    return reply.result.value
  }

  func wait(for condition: String) throws {
    try waitUntil(condition) { try evaluate("Boolean(\(condition))").boolean == true }
  }

  func press(_ key: String, code: Int, text: String = "") throws {
    for type in ["keyDown", "keyUp"] {
      try call("Input.dispatchKeyEvent", ["type": type, "key": key, "windowsVirtualKeyCode": code, "text": text])
    }
  }

  /// The top left corner of the page.
  func screenshot(width: Int, height: Int) throws -> Bitmap {
    let clip = ["x": 0, "y": 0, "width": width, "height": height, "scale": 1]
    return try Bitmap(png: call("Page.captureScreenshot", ["clip": clip]).data.base64Bytes)
  }

  @discardableResult
  func call(_ method: String, _ parameters: [String: Any] = [:]) throws -> JSONValue {
    lastID += 1
    var command: [String: Any] = ["id": lastID, "method": method, "params": parameters]
    command["sessionId"] = session
    try commands.fileHandleForWriting.write(contentsOf: JSONSerialization.data(withJSONObject: command) + [0])
    while true {
      let text = try nextMessage()
      let message = try JSONValue(parsing: text)
      if message.id.integer == lastID { return message.result }
      let level = message.params.entry.level.string ?? message.params.type.string
      if message.method.string == "Runtime.exceptionThrown" || level == "error" || level == "warning" {
        consoleErrors.append(text)
      }
    }
  }

  private func nextMessage() throws -> String {
    while !unread.contains(0) {
      let more = replies.fileHandleForReading.availableData
      try #require(!more.isEmpty, "Chromium quit")
      unread += more
    }
    let message = unread.prefix { $0 != 0 }
    unread = Data(unread.dropFirst(message.count + 1))
    return String(decoding: message, as: UTF8.self)
  }
}

extension JSONValue {
  var base64Bytes: [UInt8] { Array(Data(base64Encoded: string ?? "") ?? Data()) }
}
