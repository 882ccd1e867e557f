import CRetroZlib
import RetroSupport

/// How hard PNG data is compressed. The pixels are the same for all.
public enum Compression: String, CaseIterable, Sendable {
  /// Quickly, into larger files.
  case fast
  /// A balance of time and size.
  case `default`
  /// Slowly, into the smallest files.
  case best

  fileprivate var searchDepth: Int {
    switch self {
    case .fast: 2
    case .default: 24
    case .best: 256
    }
  }
}

/// Writes PNG chunks. Cairo's writer is slower, uses one core, and drops the colour of clear pixels.
package enum PNGEncoder {
  /// A band of rows, compressed independently so that several threads can compress one picture.
  package struct CompressedRows: Sendable {
    fileprivate let data: [UInt8]
    fileprivate let checksum: uLong
    fileprivate let length: Int
  }

  /// The approximate number of pixel bytes in a piece. It is fixed, so that a file never depends on the number of
  /// cores.
  package static let pieceBytes: Int = 1 << 19

  /// Returns the signature and the chunks before the image data. Here and below, a `table` makes the picture indexed.
  package static func header(width: Int, height: Int, table: ColorTable?) -> [UInt8] {
    let layout: [UInt8] = table.map { [UInt8($0.bitsInIndex), 3] } ?? [8, 6]
    let start =
      [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
      + chunk("IHDR", width.bigEndianBytes() + height.bigEndianBytes() + layout + [0, 0, 0])
    guard let entries = table?.entries else { return start }
    let alphas: [UInt8]? = entries.lastIndex(of: 0).map { last in entries[...last].map { UInt8($0 >> 24) } }
    return start + chunk("PLTE", entries.flatMap { Int($0).bigEndianBytes(count: 3).reversed() })
      + (alphas.map { chunk("tRNS", $0) } ?? [])
  }

  package static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(type.utf8) + data
    return data.count.bigEndianBytes() + body + Int(crc32(0, body, uInt(body.count))).bigEndianBytes()
  }

  package static func file(width: Int, height: Int, table: ColorTable?, pieces: [CompressedRows]) -> [UInt8] {
    header(width: width, height: height, table: table) + chunk("IDAT", stream(of: pieces)) + chunk("IEND", [])
  }

  /// The zlib stream of a whole picture's pieces.
  package static func stream(of pieces: [CompressedRows]) -> [UInt8] {
    let checksum = pieces.reduce(1) { adler32_combine($0, $1.checksum, $1.length) }
    return pieces.reduce(into: [0x78, 0x9C]) { $0 += $1.data } + Int(checksum).bigEndianBytes()
  }

  /// Compresses a picture, or one horizontal band of a picture. `isLast` is false if more rows follow the band.
  package static func pieces(
    of bitmap: Bitmap, table: ColorTable?, compression: Compression, isLast: Bool = true, jobs: Int = 1
  ) throws
    -> [CompressedRows]
  {
    let count = min(max(bitmap.bytes.count / pieceBytes, 1), bitmap.height)
    return try concurrentMap(count: count, jobs: jobs) { index in
      let rows = index * bitmap.height / count..<(index + 1) * bitmap.height / count
      let filtered =
        table?.filteredRows(rows, of: bitmap)
        ?? RowFilter.apply(to: rows, of: bitmap, tryingPaeth: compression != .fast)
      let isLast = isLast && index == count - 1
      var block = DeflateBlock()
      let checksum = filtered.withUnsafeBufferPointer {
        SparseMatcher.encode($0, depth: compression.searchDepth, into: &block)
      }
      var data = block.bytes(isLast: isLast)
      // zlib also finds matches that span only one or two non-zero bytes, which sometimes gives a smaller result.
      if compression == .best || table != nil,
        case let other = try deflated(filtered, isFiltered: table == nil, isLast: isLast), other.count < data.count
      {
        data = other
      }
      return CompressedRows(data: data, checksum: checksum, length: filtered.count)
    }
  }

  /// Whether this encoder wrote the file, in any release. A picture that another program made or saved again differs
  /// in its chunks or in how it is compressed.
  package static func isAuthor(of file: FilePath) -> Bool {
    guard let png = try? file.read(limit: Limits.imageFileBytes), png.dropFirst().starts(with: "PNG".utf8) else {
      return false
    }
    var types: [String] = []
    var stream: ArraySlice<UInt8> = []
    var rest: ArraySlice<UInt8> = png.dropFirst(8)
    while !rest.isEmpty, types.count < 6 {
      let length: Int = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
      types.append(String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self))
      if types.last == "IDAT" { stream = rest.dropFirst(8).prefix(length) }
      rest = rest.dropFirst(length + 12)
    }
    let isIndexed: Bool = types.contains("PLTE")
    guard types.filter({ !isIndexed || $0 != "PLTE" && $0 != "tRNS" }) == ["IHDR", "IDAT", "IEND"],
      isIndexed || png.dropFirst(24).starts(with: [8, 6]), stream.starts(with: [0x78, 0x9C])
    else { return false }
    let blocks: ArraySlice<UInt8> = stream.dropFirst(2).dropLast(4)
    if DeflateBlock.hasOwnHeader(blocks) { return true }
    // Otherwise zlib compressed the first piece. If that is the only piece, it inflates to under twice `pieceBytes`, so
    // it can be compressed again and compared.
    var rows: [UInt8] = [UInt8](repeating: 0, count: 3 * pieceBytes)
    var length: uLong = uLong(rows.count)
    if uncompress(&rows, &length, Array(stream), uLong(stream.count)) == Z_OK,
      rows[0] == (isIndexed ? 0 : RowFilter.sub.rawValue),
      (try? deflated(Array(rows[..<Int(length)]), isFiltered: !isIndexed, isLast: true))?[...] == blocks
    {
      return true
    }
    // An empty stored block joins two pieces. Encoders that compress a picture in one go write none.
    return blocks.firstRange(of: [0, 0, 0xFF, 0xFF]) != nil
  }

  /// Compresses to raw deflate at zlib's best level. The stream ends on a byte boundary, so that pieces can be joined.
  private static func deflated(_ input: [UInt8], isFiltered: Bool, isLast: Bool) throws -> [UInt8] {
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer { stream.deallocate() }
    guard
      deflateInit2_(
        stream, 9, Z_DEFLATED, -15, 8, isFiltered ? Z_FILTERED : Z_DEFAULT_STRATEGY, ZLIB_VERSION,
        Int32(MemoryLayout<z_stream>.size))
        == Z_OK
    else { throw RetroBarError("out of memory for compressing a PNG") }
    defer { deflateEnd(stream) }
    let room = Int(deflateBound(stream, uLong(input.count))) + 16
    return try [UInt8](unsafeUninitializedCapacity: room) { output, count in
      let status = input.withUnsafeBufferPointer { input in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
        stream.pointee.avail_in = uInt(input.count)
        stream.pointee.next_out = output.baseAddress
        stream.pointee.avail_out = uInt(room)
        return deflate(stream, isLast ? Z_FINISH : Z_SYNC_FLUSH)
      }
      guard status == (isLast ? Z_STREAM_END : Z_OK) else { throw RetroBarError("zlib failed with status \(status)") }
      count = Int(stream.pointee.total_out)
    }
  }
}

extension Bitmap {
  /// Returns the bitmap as a PNG with straight alpha. The frame of a scene with a palette is indexed.
  public func png(compression: Compression = .default) throws -> [UInt8] {
    try png(compression: compression, jobs: 1)
  }

  /// Writes a PNG file. An old file at `path` is replaced only once the new one is complete.
  public func writePNG(to path: String, compression: Compression = .default) throws {
    try Staging.write(png(compression: compression), to: FilePath(path))
  }

  package func png(compression: Compression, jobs: Int) throws -> [UInt8] {
    let table = palette.flatMap { palette -> ColorTable? in
      guard let used = ColorTable(of: self) else { return nil }
      let whole = palette.indexing { used }
      // The bitmap may have been edited since it was rendered, and so may use colours outside the palette.
      return Set(used.colors).isSubset(of: whole?.colors ?? used.colors) ? whole : used
    }
    return PNGEncoder.file(
      width: width, height: height, table: table,
      pieces: try PNGEncoder.pieces(of: self, table: table, compression: compression, jobs: jobs))
  }
}

extension Int {
  package func bigEndianBytes(count: Int = 4) -> [UInt8] {
    (0..<count).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
  }
}
