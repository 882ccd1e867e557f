import RetroPlatform
import RetroSupport

/// One client's non-blocking socket. Reading a request, writing a response and draining each have a deadline.
final class Connection {
  private enum Phase {
    case reading
    case awaiting(Server.Reply)
    case writing([UInt8], sent: Int, isLast: Bool)
    /// Discards input until the client closes. Closing with unread bytes would reset the connection, and the client
    /// might never see the error response.
    case draining
    case closed
  }

  /// Whether a request on this connection has passed the server's host, origin and token checks.
  private(set) var isTrusted: Bool = false
  private let socket: Int32
  private var reader: RequestReader = RequestReader()
  private var phase: Phase = .reading
  /// Whether the current request is a `HEAD`, whose response has no body even if it is an error.
  private var wantsOnlyHead: Bool = false
  private var deadline: ContinuousClock.Instant = .now + .seconds(Limits.requestSeconds)

  init(socket: Int32) {
    self.socket = socket
  }

  deinit { close(socket) }

  var interest: pollfd {
    guard case .writing = phase else { return pollfd(fd: socket, events: Int16(POLLIN), revents: 0) }
    return pollfd(fd: socket, events: Int16(POLLOUT), revents: 0)
  }

  var isOver: Bool {
    switch phase {
    case .closed: true
    case .awaiting: false
    case .reading, .writing, .draining: deadline < .now
    }
  }

  /// Reads, responds and writes as far as possible without blocking.
  func advance(admit: (Request) throws -> Void, respond: (Request) throws -> Server.Reply) {
    switch phase {
    case .reading: reader.append(receive())
    // No request is expected in these phases, but reading detects that the client has disconnected.
    case .awaiting, .draining: _ = receive()
    case .writing, .closed: break
    }
    func inspect(_ request: Request) throws {
      wantsOnlyHead = request.method == "HEAD"
      try admit(request)
    }
    do {
      if case .reading = phase, let request = try reader.next(admitting: inspect) {
        isTrusted = true
        phase = .awaiting(try respond(request))
      }
    } catch {
      let refusal = error as? HTTPError ?? HTTPError(400, "the request is not one that the editor's page makes")
      phase = .awaiting { Response(refusal) }
    }
    if case .awaiting(let reply) = phase, let response = reply() {
      begin(.writing(response.head + (wantsOnlyHead ? [] : response.body), sent: 0, isLast: response.status != 200))
      wantsOnlyHead = false
    }
    if case .writing(let bytes, let sent, let isLast) = phase { transmit(bytes, from: sent, isLast: isLast) }
  }

  private func begin(_ next: Phase) {
    phase = next
    deadline = .now + .seconds(Limits.requestSeconds)
  }

  private func receive() -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, filled in
      let count = recv(socket, buffer.baseAddress, buffer.count, 0)
      if count == 0 || count < 0 && !mayRetry { phase = .closed }
      filled = max(count, 0)
    }
  }

  private func transmit(_ bytes: [UInt8], from sent: Int, isLast: Bool) {
    let count = bytes[sent...].withUnsafeBytes { send(socket, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
    if count < 0 {
      if !mayRetry { phase = .closed }
    } else if sent + count < bytes.count {
      phase = .writing(bytes, sent: sent + count, isLast: isLast)
    } else {
      if isLast { shutdown(socket, Int32(SHUT_WR)) }
      begin(isLast ? .draining : .reading)
    }
  }

  private var mayRetry: Bool { errno == EAGAIN || errno == EINTR }
}
