import RetroPlatform
import RetroSupport

/// An HTTP response.
struct Response {
  /// The Content Security Policy: the page runs only its own scripts, reaches only its own server, and
  /// cannot be framed.
  private static let policy: String =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

  var status: Int = 200
  let type: String
  let body: [UInt8]

  /// The status line and the headers, which are all that a `HEAD` request gets.
  var head: [UInt8] {
    var lines: [String] = [
      "HTTP/1.1 \(status) \(status == 200 ? "OK" : "Refused")", "Content-Type: \(type)",
      "Content-Length: \(body.count)", "Connection: \(status == 200 ? "keep-alive" : "close")",
      "Cache-Control: no-store", "Content-Security-Policy: \(Self.policy)", "Referrer-Policy: same-origin",
      "X-Content-Type-Options: nosniff", "Date: \(Self.currentDate)",
    ]
    if status == 405 { lines.append("Allow: GET, HEAD, POST") }
    return Array((lines + ["", ""]).joined(separator: "\r\n").utf8)
  }

  /// The names of days and months are English, as HTTP requires, because the tool never sets a locale.
  private static var currentDate: String {
    var now: time_t = time(nil)
    var parts: tm = tm()
    gmtime_r(&now, &parts)
    var text: [UInt8] = [UInt8](repeating: 0, count: 64)
    let length: Int = strftime(&text, text.count, "%a, %d %b %Y %H:%M:%S GMT", &parts)
    return String(decoding: text[..<length], as: UTF8.self)
  }
}

extension Response {
  /// Creates a response of one line of JSON, followed by any binary attachment (pixels or a file) that
  /// the JSON describes.
  init(_ metadata: JSON, attaching attachment: [UInt8] = []) {
    self.init(type: "application/octet-stream", body: Array((metadata.line + "\n").utf8) + attachment)
  }

  init(_ refusal: HTTPError) {
    self.init(status: refusal.status, type: "text/plain; charset=utf-8", body: Array((refusal.reason + "\n").utf8))
  }
}
