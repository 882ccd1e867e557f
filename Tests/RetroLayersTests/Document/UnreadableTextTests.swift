import RetroProgressBar
import Testing

@testable import TestSupport

struct UnreadableTextTests {
  @Test(arguments: [(#""a\u0000b""#, "U+0000"), (#""a\ud800b""#, "invalid escape"), ("1e999", "too large")])
  func aValueThatCannotBeDecodedNamesItsCause(written: String, cause: String) {
    expectError("line 1", "text", cause) { try Scene(layers: "{ kind: 'label', text: \(written) }") }
  }
}
