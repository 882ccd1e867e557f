extension [UInt8] {
  /// The bytes of one of `CRetroEmbedded`'s files.
  package init(embedded text: UnsafePointer<UInt8>) {
    self.init(String(cString: text).utf8)
  }
}
