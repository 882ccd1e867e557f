import RetroSupport

// JPEG and WebP files, which gdk-pixbuf decodes.
extension Bitmap {
  private typealias Object = OptionalLibrary.Object
  private typealias ErrorSlot = OptionalLibrary.ErrorSlot

  private static let pixbuf: OptionalLibrary = OptionalLibrary(
    "gdk-pixbuf", file: "libgdk_pixbuf-2.0", version: 0, variable: "RETROBAR_PIXBUF", debian: "libgdk-pixbuf-2.0-0",
    homebrew: "gdk-pixbuf")

  /// Decodes a JPEG or WebP file, turned as its camera recorded. Returns nil for other files.
  package init?(jpegOrWebP file: [UInt8]) throws {
    let isJPEG: Bool = file.starts(with: [0xFF, 0xD8, 0xFF])
    guard isJPEG || file.starts(with: "RIFF".utf8) && file.dropFirst(8).starts(with: "WEBP".utf8) else { return nil }
    let format: String = isJPEG ? "JPEG" : "WebP"
    let pixbuf: OptionalLibrary = Self.pixbuf
    try pixbuf.check(neededAs: "a \(format) file needs")
    let makeLoader = try pixbuf.function(
      "gdk_pixbuf_loader_new_with_type", (@convention(c) (OptionalLibrary.Text, ErrorSlot) -> Object).self)
    let advice: String = isJPEG ? "install gdk-pixbuf again" : "install webp-pixbuf-loader"
    func absence(_: String) -> String { "gdk-pixbuf has no loader for \(format); \(advice)" }
    let loader: Object = try pixbuf.checked(absence) { makeLoader(format.lowercased(), $0) }
    defer { pixbuf.release(loader) }
    let stored: Object = try Self.decode(file, as: format, with: loader)
    // gdk-pixbuf fills in what is missing, and says nothing.
    let isWhole: Bool =
      isJPEG
      ? file.ranges(of: [0xFF, 0xD9]).count >= file.ranges(of: [0xFF, 0xD8, 0xFF]).count
      : file[4..<8].reversed().reduce(0) { $0 << 8 | Int($1) } + 8 <= file.count
    guard isWhole else { throw RetroBarError("not a readable \(format) (it is cut short); save or export it again") }
    let upright: Object = try pixbuf.make("gdk_pixbuf_apply_embedded_orientation", from: stored)
    defer { pixbuf.release(upright) }
    try self.init(copying: upright)
  }

  /// Returns a picture that the loader owns.
  private static func decode(_ file: [UInt8], as format: String, with loader: Object) throws -> Object {
    typealias SizeHandler = @convention(c) (Object, Int32, Int32, Object) -> Void
    // A size of 0 stops the loader before it takes the memory.
    let noteSize: SizeHandler = { loader, width, height, size in
      size?.storeBytes(of: SIMD2(Int(width), Int(height)), as: SIMD2<Int>.self)
      guard (try? Bitmap.checkSize(of: "an image", width: Int(width), height: Int(height))) == nil else { return }
      try? Bitmap.pixbuf.function("gdk_pixbuf_loader_set_size", (@convention(c) (Object, Int32, Int32) -> Void).self)(
        loader, 0, 0)
    }
    let connect = try pixbuf.function(
      "g_signal_connect_data",
      (@convention(c) (Object, OptionalLibrary.Text, SizeHandler, Object, Object, Int32) -> UInt).self)
    let write = try pixbuf.function(
      "gdk_pixbuf_loader_write", (@convention(c) (Object, UnsafePointer<UInt8>, Int, ErrorSlot) -> Int32).self)
    let close = try pixbuf.function("gdk_pixbuf_loader_close", (@convention(c) (Object, ErrorSlot) -> Int32).self)
    func damage(_ reason: String) -> String { "not a readable \(format) (\(reason)); save or export it again" }
    var size: SIMD2<Int> = .one
    let outcome: Result<Bool, any Error> = withUnsafeMutablePointer(to: &size) { size in
      _ = connect(loader, "size-prepared", noteSize, size, nil, 0)
      return Result {
        try pixbuf.checked(damage) { write(loader, file, file.count, $0) != 0 && close(loader, $0) != 0 }
      }
    }
    try checkSize(of: "an image", width: size.x, height: size.y)
    guard try outcome.get(), let picture = try pixbuf.make("gdk_pixbuf_loader_get_pixbuf", from: loader) else {
      throw RetroBarError(damage("it holds no picture"))
    }
    return picture
  }

  private init(copying picture: Object) throws {
    func number(_ name: String) throws -> Int {
      Int(try Self.pixbuf.function("gdk_pixbuf_get_\(name)", (@convention(c) (Object) -> Int32).self)(picture))
    }
    guard let pixels = try Self.pixbuf.make("gdk_pixbuf_get_pixels", from: picture) else {
      throw RetroBarError("out of memory for the picture; use a smaller one")
    }
    let (stride, channels): (Int, Int) = try (number("rowstride"), number("n_channels"))
    try self.init(width: number("width"), height: number("height"))
    for y in 0..<height {
      for x in 0..<width {
        let pixel: UnsafeMutablePointer<UInt8> = (pixels + y * stride + x * channels).assumingMemoryBound(
          to: UInt8.self)
        self[x, y] = Pixel(red: pixel[0], green: pixel[1], blue: pixel[2], alpha: channels == 4 ? pixel[3] : 255)
      }
    }
  }
}
