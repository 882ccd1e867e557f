private let unusedHeading: String = "Goldens that no test asked for"

extension [SnapshotReport.Case] {
  func junit(titled title: String, unusedGoldens: [String]) -> String {
    let failures = count { $0.problem?.kind == "failure" }
    let errors = count { $0.problem?.kind == "error" }
    let whole = map(\.duration).reduce(.zero, +)
    let counts = "tests=\"\(count)\" failures=\"\(failures)\" errors=\"\(errors)\" \(whole.attribute)"
    let cases = map { item in
      let opening =
        "    <testcase classname=\"\(title.markupEscaped)\" name=\"\(item.name.markupEscaped)\" \(item.duration.attribute)"
      guard let problem = item.problem else { return opening + "/>\n" }
      let kind = problem.kind
      let message = problem.message
      let advice = item.acceptingCommand.map { "\nTo accept it: \($0)" } ?? ""
      return opening
        + "><\(kind) message=\"\(message.markupEscaped)\">\((message + advice).markupEscaped)</\(kind)></testcase>\n"
    }
    // Unused goldens are not failures, since a filtered run uses only some of the goldens.
    let note: String = (["\(unusedHeading):"] + unusedGoldens.map(\.markupEscaped)).joined(separator: "\n")
    let output: String = unusedGoldens.isEmpty ? "" : "    <system-out>\(note)</system-out>\n"
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites \(counts)>
        <testsuite name="\(title.markupEscaped)" \(counts)>
      \(cases.joined())\(output)  </testsuite>
      </testsuites>

      """
  }

  /// Returns the HTML report, with the failures first.
  func page(titled title: String, unusedGoldens: [String]) -> String {
    let unused: String = """
      <section class="unused"><h2>\(unusedHeading)</h2>
      <p>If every test ran, these can be deleted.</p>
      <ul>\(unusedGoldens.map { "<li><code>\($0.markupEscaped)</code></li>" }.joined())</ul></section>
      """
    let failed = filter { $0.problem != nil }
    let passed = filter { $0.problem == nil }
    let parts: [String: String] = [
      "{{heading}}": "<h1>\(passed.count) of \(count) match <small>\(title.markupEscaped)</small></h1>",
      "{{failures}}": failed.map(\.section).joined(separator: "\n"),
      "{{unused}}": unusedGoldens.isEmpty ? "" : unused,
      "{{matches}}": passed.map { $0.figure(of: $0.pictures.first, caption: $0.name, zoom: 1) }.joined(
        separator: "\n"),
    ]
    return String(decoding: PackageResources.report_html, as: UTF8.self).split(separator: "\n").map {
      (parts[String($0)] ?? String($0)) + "\n"
    }.joined()
  }
}

extension Duration {
  fileprivate var attribute: String { "time=\"\((self / .seconds(1)).brief)\"" }
}

extension SnapshotReport.Case {
  fileprivate var section: String {
    let zoom = (pictures.map { min(960 / max($0.width, 1), 320 / max($0.height, 1)) }.min() ?? 1).clamped(to: 2...8)
    var lines = [
      "<section class=\"failure\">", "<h2>\(name.markupEscaped)</h2>",
      "<p>\((problem?.message ?? "").markupEscaped)</p>", "<div class=\"pictures\">",
    ]
    lines += pictures.map { figure(of: $0, caption: $0.role.rawValue, zoom: zoom) }
    if pictures.count == 3 {
      lines += [
        "<figure class=\"compare\"><figcaption><label>expected <input type=\"range\" aria-label=\"Swipe\"> actual</label>",
        "<button type=\"button\" aria-pressed=\"false\">Blink</button></figcaption>",
        "<div class=\"stack\"><div>\(image(pictures[1], zoom: zoom))</div><div class=\"old\">\(image(pictures[0], zoom: zoom))</div></div></figure>",
      ]
    }
    return
      (lines + [
        "</div>", acceptingCommand.map { "<p>To accept it: <code>\($0.markupEscaped)</code></p>" } ?? "", "</section>",
      ]).joined(separator: "\n")
  }

  fileprivate func figure(of picture: SnapshotReport.Picture?, caption: String, zoom: Int) -> String {
    "<figure><figcaption>\(caption.markupEscaped)</figcaption>\(picture.map { image($0, zoom: zoom) } ?? "")</figure>"
  }

  private func image(_ picture: SnapshotReport.Picture, zoom: Int) -> String {
    "<img src=\"\(picture.file.percentEncoded)\" alt=\"\(picture.role)\" width=\"\(picture.width * zoom)\" height=\"\(picture.height * zoom)\">"
  }
}
