import Glibc

let isDebugging = getenv("RIGDEBUG") != nil
func debug(_ text: @autoclosure () -> String) { if isDebugging { print(clock() / 1000, text()) } }
extension RigCheck.Verdict {
  var text: String {
    "sev \(severity.brief) mean \(difference.mean.brief) sq \(difference.square.brief) at \(worst?.values.map(\.brief) ?? []) t \(worst?.time.brief ?? "") L \(worst?.length ?? 0) \(worst?.color != nil ? "colored" : "")"
  }
}
extension [Item] { var px: Int { pieces.distinct.reduce(0) { $0 + ($1.width + 2) * ($1.height + 2) } } }
