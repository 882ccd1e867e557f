import RetroPlatform
import RetroSupport

/// A single-threaded HTTP server for one user on 127.0.0.1. Every URL must start with a random token.
final class Server {
  /// A pending response. The server polls it until it returns a value, so that slow work blocks no other request.
  typealias Reply = () -> Response?

  let port: Int
  private let listener: Int32
  private let root: String =
    "/" + (0..<16).map { _ in UInt8.random(in: 0...255).padded(to: 2, radix: 16) }.joined() + "/"
  private var connections: [Connection] = []

  var address: String { "http://127.0.0.1:\(port)\(root)" }

  /// Starts listening. Port 0 selects any free port.
  init(port: UInt16) throws {
    #if os(Linux)
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      let descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    Self.prepare(descriptor)
    // Without this option, a restart would have to wait for the previous run's connections to time out.
    Self.enable(SO_REUSEADDR, at: SOL_SOCKET, on: descriptor)
    var place = sockaddr_in()
    place.sin_family = sa_family_t(AF_INET)
    place.sin_port = port.bigEndian
    place.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &place) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, length) == 0 && listen(descriptor, SOMAXCONN) == 0
          && getsockname(descriptor, $0, &length) == 0
      }
    }
    guard isListening else {
      defer { close(descriptor) }
      throw RetroBarError.system("cannot listen on port \(port)", advice: "choose another with --port")
    }
    listener = descriptor
    self.port = Int(UInt16(bigEndian: place.sin_port))
  }

  deinit { close(listener) }

  /// Runs the event loop. `respond` gets each authorised request, and the part of its path after the token.
  func run(while shouldContinue: () -> Bool, respond: (_ name: String, Request) throws -> Reply) {
    while shouldContinue() {
      var interests = [pollfd(fd: listener, events: Int16(POLLIN), revents: 0)] + connections.map(\.interest)
      poll(&interests, nfds_t(interests.count), 50)
      for connection in connections {
        connection.advance(admit: admit) { try respond(String($0.path.dropFirst(root.count)), $0) }
      }
      connections.removeAll(where: \.isOver)
      if interests[0].revents != 0 { acceptOne() }
    }
    connections = []
  }

  private func admit(_ request: Request) throws {
    let host = request.headers["host"]?.lowercased() ?? ""
    let name: Substring = host.prefix { $0 != ":" }
    // A browser leaves out the default port.
    let askedPort: Int? = name == host ? 80 : Int(host.dropFirst(name.count + 1))
    guard ["127.0.0.1", "localhost"].contains(name), let askedPort,
      request.headers["origin"].map({ $0 == "http://" + host }) ?? true
    else { throw HTTPError(403, "the request comes from another site") }
    guard askedPort == port else {
      throw HTTPError(
        403,
        "the editor listens on port \(port), but this address has port \(askedPort); "
          + "forward the same number, as in ssh -L \(port):127.0.0.1:\(port), or start it with --port \(askedPort)")
    }
    // The comparison takes constant time, so that timing reveals nothing about the token.
    let difference = zip(request.path.utf8, root.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) }
    guard request.path.utf8.count >= root.utf8.count, difference == 0 else {
      throw HTTPError(403, "open the whole address that retrobar edit printed; it is new for each run")
    }
  }

  private func acceptOne() {
    let descriptor = accept(listener, nil, nil)
    guard descriptor >= 0 else { return }
    Self.prepare(descriptor)
    Self.enable(TCP_NODELAY, at: Int32(IPPROTO_TCP), on: descriptor)
    // Unauthorised connections are dropped first, so that stalled connections cannot lock the user out.
    if connections.count >= Limits.connections { connections.remove(at: connections.firstIndex { !$0.isTrusted } ?? 0) }
    connections.append(Connection(socket: descriptor))
  }

  private static func prepare(_ descriptor: Int32) {
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
  }

  private static func enable(_ option: Int32, at level: Int32, on descriptor: Int32) {
    var isOn: Int32 = 1
    setsockopt(descriptor, level, option, &isOn, socklen_t(MemoryLayout<Int32>.size))
  }
}
