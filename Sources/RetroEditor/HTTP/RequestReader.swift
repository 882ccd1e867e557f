import RetroSupport

/// One HTTP request.
package struct Request: Equatable {
  package let method: String
  /// The request target without its query. It is never percent-decoded, since it is not used as a file path.
  package let path: String
  /// The header values, keyed by lower-case name.
  package let headers: [String: String]
  package var body: [UInt8] = []
}

/// An HTTP error status, with the reason why the request is not served.
package struct HTTPError: Error, Equatable {
  package let status: Int
  package let reason: String

  package init(_ status: Int, _ reason: String) {
    self.status = status
    self.reason = reason
  }
}

/// Parses requests incrementally from a connection's bytes. It supports only what a browser sends: HTTP/1.1, with a
/// `Content-Length` for any body.
package struct RequestReader {
  private static let blankLine: [UInt8] = Array("\r\n\r\n".utf8)

  private var unread: [UInt8] = []
  /// The offset at which the search for the blank line resumes, so that headers which arrive in pieces
  /// are scanned only once.
  private var searched: Int = 0
  private var awaitingBody: (request: Request, length: Int)?

  package init() {}

  package mutating func append(_ bytes: some Sequence<UInt8>) {
    unread += bytes
  }

  /// Returns the next request once all of it has arrived. `admit` checks the headers first, so the body of an
  /// unauthorised request is never accumulated.
  package mutating func next(admitting admit: (Request) throws -> Void) throws -> Request? {
    if awaitingBody == nil, let head = try takeHead() {
      let request = try Self.request(from: head)
      try admit(request)
      awaitingBody = (request, try Self.bodyLength(of: request))
    }
    guard let length = awaitingBody?.length, unread.count >= length, var request = awaitingBody?.request else {
      return nil
    }
    request.body = Array(unread[..<length])
    unread = Array(unread[length...])
    awaitingBody = nil
    return request
  }

  private mutating func takeHead() throws -> [UInt8]? {
    while searched + Self.blankLine.count <= unread.count {
      let end = searched + Self.blankLine.count
      guard end <= Limits.requestHeadBytes else {
        throw HTTPError(431, "the headers are past the limit of \(Limits.requestHeadBytes >> 10) KiB")
      }
      if unread[searched] == Self.blankLine[0], unread[searched..<end].elementsEqual(Self.blankLine) {
        let head = Array(unread[..<searched])
        unread.removeFirst(end)
        searched = 0
        return head
      }
      searched += 1
    }
    return nil
  }

  private static func request(from head: [UInt8]) throws -> Request {
    // To Swift, CR LF is one character, and a lone CR or LF is another.
    let lines = String(decoding: head, as: UTF8.self).split(separator: "\r\n" as Character)
    let words = lines.first?.split(separator: " ", omittingEmptySubsequences: false) ?? []
    guard words.count == 3, words[1].hasPrefix("/"), words[2] == "HTTP/1.1" || words[2] == "HTTP/1.0",
      lines.allSatisfy({ line in line.utf8.allSatisfy { $0 >= 0x20 || $0 == 0x09 } })
    else { throw HTTPError(400, "this is not an HTTP/1.1 request") }
    var headers: [String: String] = [:]
    for line in lines.dropFirst() {
      let name = line.prefix { $0 != ":" }
      guard !name.isEmpty, name.endIndex < line.endIndex, !name.contains(where: \.isWhitespace) else {
        throw HTTPError(400, "a header is not written as NAME: VALUE")
      }
      // Repeated headers are joined with commas, as HTTP specifies. A repeated Host or Content-Length
      // thus becomes invalid.
      headers.merge([name.lowercased(): line[name.endIndex...].dropFirst().trimmed]) { $0 + ", " + $1 }
    }
    return Request(method: String(words[0]), path: String(words[1].prefix { $0 != "?" }), headers: headers)
  }

  private static func bodyLength(of request: Request) throws -> Int {
    guard request.headers["transfer-encoding"] == nil else { throw HTTPError(411, "a body needs a Content-Length") }
    let digits = request.headers["content-length"] ?? "0"
    guard !digits.isEmpty, digits.utf8.allSatisfy("0123456789".utf8.contains) else {
      throw HTTPError(400, "the Content-Length is not a number")
    }
    guard let length = Int(digits), length <= Limits.requestBodyBytes else {
      throw HTTPError(413, "the request is past the limit of \(Limits.requestBodyBytes >> 20) MiB")
    }
    return length
  }
}
