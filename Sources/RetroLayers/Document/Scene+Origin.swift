extension Scene {
  /// What is known of a scene's document that its keys no longer show.
  struct Origin: Sendable {
    /// Every file that the document names, even one whose key has since been replaced.
    var files: [String] = []
    /// What reading found odd, but not wrong.
    var warnings: [String] = []
  }
}
