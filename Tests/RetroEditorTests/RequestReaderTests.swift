import RetroEditor
import RetroProgressBar
import Testing

struct RequestReaderTests {
  private func status(of text: String) -> Int? {
    var reader = RequestReader()
    reader.append(text.utf8)
    do {
      return try reader.next { _ in }.map { _ in 200 }
    } catch {
      return (error as? HTTPError)?.status
    }
  }

  @Test func requestsThatTrickleInAreWhole() throws {
    var reader = RequestReader()
    var requests: [Request] = []
    for byte in "POST /a?b HTTP/1.1\r\nHOST:  x \r\nContent-Length: 2\r\n\r\nhiGET / HTTP/1.1\r\n\r\n".utf8 {
      reader.append([byte])
      if let request = try reader.next(admitting: { _ in }) { requests.append(request) }
    }
    #expect(requests.map(\.path) == ["/a", "/"])
    #expect(requests.first?.headers["host"] == "x")
    #expect(requests.first?.body == Array("hi".utf8))
  }

  @Test(arguments: [
    ("Content-Length: -1", 400), ("Content-Length: 1\r\nContent-Length: 1", 400), ("Host : x", 400), ("Host", 400),
    ("A: b\nHost: x", 400), ("Transfer-Encoding: chunked", 411), ("Content-Length: 99999999999999999999", 413),
  ])
  func oddHeadersAreRefused(header: String, expected: Int) {
    #expect(status(of: "POST / HTTP/1.1\r\n\(header)\r\n\r\n") == expected)
  }

  @Test func theLimitsHoldFromBothSides() {
    func head(length: Int) -> String {
      "GET / HTTP/1.1\r\nA: " + String(repeating: "a", count: length - 23) + "\r\n\r\n"
    }
    #expect(status(of: head(length: Limits.requestHeadBytes)) == 200)
    #expect(status(of: head(length: Limits.requestHeadBytes + 1)) == 431)
    #expect(status(of: "POST / HTTP/1.1\r\nContent-Length: \(Limits.requestBodyBytes)\r\n\r\n") == nil)
    #expect(status(of: "POST / HTTP/1.1\r\nContent-Length: \(Limits.requestBodyBytes + 1)\r\n\r\n") == 413)
  }

  @Test func aStrangerIsRefusedBeforeTheBody() {
    var reader = RequestReader()
    reader.append("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n".utf8)
    #expect(throws: HTTPError(403, "no")) { try reader.next { _ in throw HTTPError(403, "no") } }
  }
}
