extension SheetFormat {
  /// One column of frames with no padding and no atlas, as audio plug-ins expect.
  public static let filmstrip: SheetFormat = SheetFormat(name: "filmstrip", arrangement: .bareStrip, write: { _, _ in })
}
