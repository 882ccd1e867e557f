extension SheetFormat {
  /// One column of frames with nothing between them and no atlas, as audio plug-ins cut it.
  public static let filmstrip: SheetFormat = SheetFormat(name: "filmstrip", arrangement: .bareStrip, write: { _, _ in })
}
