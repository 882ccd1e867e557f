import RetroEditor

/// The editor's HTTP reader must come to the same requests and the same refusal however the bytes are cut up.
func readRequests(_ bytes: [UInt8]) {
  func outcome(inPiecesOf size: Int) -> (requests: [Request], refusal: HTTPError?) {
    var reader = RequestReader()
    var requests: [Request] = []
    do {
      for start in stride(from: 0, to: bytes.count, by: size) {
        reader.append(bytes[start...].prefix(size))
        while let request = try reader.next(admitting: { _ in }) { requests.append(request) }
      }
    } catch {
      guard let refusal = error as? HTTPError else { preconditionFailure("an error has no status") }
      return (requests, refusal)
    }
    return (requests, nil)
  }
  let whole = outcome(inPiecesOf: bytes.count + 1)
  precondition(whole == outcome(inPiecesOf: 1))
  precondition(whole == outcome(inPiecesOf: 7))
  for request in whole.requests {
    precondition(request.body.count == Int(request.headers["content-length"] ?? "0"))
    precondition(request.path.hasPrefix("/"))
    precondition(request.headers.values.allSatisfy { !$0.utf8.contains(0x0A) && !$0.utf8.contains(0x0D) })
  }
}
