import CZlib
import RetroLayers
import RetroPlatform

/// How hard PNG data is compressed. The pixels are the same for all.
public enum Compression: String, CaseIterable, Sendable {
  /// Quickly, into larger files.
  case fast
  /// A balance of time and size.
  case `default`
  /// Slowly, into the smallest files.
  case best
}

/// Writes PNG chunks. Cairo's writer is slower, uses one core, and drops the colour of clear pixels.
package enum PNGEncoder {
  /// Rows are compressed in pieces of about this many bytes. It is fixed, so the file never depends on the cores.
  private static let pieceBytes: Int = 1 << 19

  package static func header(width: Int, height: Int) -> [UInt8] {
    [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
      + chunk("IHDR", width.bigEndianBytes() + height.bigEndianBytes() + [8, 6, 0, 0, 0])
  }

  package static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(type.utf8) + data
    return data.count.bigEndianBytes() + body + Int(crc32(0, body, uInt(body.count))).bigEndianBytes()
  }

  /// The zlib stream of a bitmap's filtered rows.
  package static func compressedRows(of bitmap: Bitmap, compression: Compression, jobs: Int = 1) throws -> [UInt8] {
    let rowsInPiece = max(1, pieceBytes / (4 * bitmap.width))
    let pieces = try concurrentMap(count: (bitmap.height + rowsInPiece - 1) / rowsInPiece, jobs: jobs) { index in
      let rows = index * rowsInPiece..<min((index + 1) * rowsInPiece, bitmap.height)
      let filtered = filter(rows, of: bitmap)
      let data = try deflated(filtered, compression: compression, isLast: rows.upperBound == bitmap.height)
      return (data: data, checksum: adler32(1, filtered, uInt(filtered.count)), length: filtered.count)
    }
    let checksum = pieces.reduce(1) { adler32_combine($0, $1.checksum, $1.length) }
    return [0x78, 0x9C] + pieces.flatMap(\.data) + Int(checksum).bigEndianBytes()
  }

  /// Subtracts from each row the one above where that leaves nothing, and otherwise each pixel's left neighbour.
  private static func filter(_ rows: Range<Int>, of bitmap: Bitmap) -> [UInt8] {
    let length = 4 * bitmap.width
    return [UInt8](unsafeUninitializedCapacity: rows.count * (length + 1)) { output, count in
      count = rows.count * (length + 1)
      bitmap.bytes.withUnsafeBufferPointer { input in
        guard let pixels = input.baseAddress, let start = output.baseAddress else { return }
        for y in rows {
          let (row, target) = (pixels + y * length, start + (y - rows.lowerBound) * (length + 1) + 1)
          if y > 0, memcmp(row, row - length, length) == 0 {
            target[-1] = 2
            target.update(repeating: 0, count: length)
          } else {
            target[-1] = 1
            target.update(from: row, count: 4)
            for i in 4..<length { target[i] = row[i] &- row[i &- 4] }
          }
        }
      }
    }
  }

  /// A raw deflate stream that ends on a byte boundary, so that pieces can be joined.
  private static func deflated(_ input: [UInt8], compression: Compression, isLast: Bool) throws -> [UInt8] {
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer { stream.deallocate() }
    let level: Int32 = compression == .best ? 9 : compression == .fast ? 1 : 6
    let strategy = compression == .fast ? Z_RLE : Z_DEFAULT_STRATEGY
    guard
      deflateInit2_(stream, level, Z_DEFLATED, -15, 8, strategy, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
        == Z_OK
    else { throw RetroBarError("out of memory for compressing a PNG") }
    defer { deflateEnd(stream) }
    let room = Int(deflateBound(stream, uLong(input.count))) + 16
    let output = try [UInt8](unsafeUninitializedCapacity: room) { output, count in
      let status = input.withUnsafeBufferPointer { input in
        (stream.pointee.next_in, stream.pointee.avail_in) = (
          UnsafeMutablePointer(mutating: input.baseAddress), uInt(input.count)
        )
        (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, uInt(room))
        return deflate(stream, isLast ? Z_FINISH : Z_SYNC_FLUSH)
      }
      guard status == (isLast ? Z_STREAM_END : Z_OK) else { throw RetroBarError("zlib failed with status \(status)") }
      count = Int(stream.pointee.total_out)
    }
    // A copy without the spare room, which is as large as the input.
    return output.withUnsafeBufferPointer(Array.init)
  }
}

extension Bitmap {
  /// Returns the bitmap as a PNG with straight alpha.
  public func png(compression: Compression = .default) throws -> [UInt8] {
    try png(compression: compression, jobs: 1)
  }

  /// Writes a PNG file. An old file at `path` is replaced only once the new one is complete.
  public func writePNG(to path: String, compression: Compression = .default) throws {
    try Staging.write(png(compression: compression), to: FilePath(path))
  }

  package func png(compression: Compression, jobs: Int) throws -> [UInt8] {
    let rows = try PNGEncoder.compressedRows(of: self, compression: compression, jobs: jobs)
    return PNGEncoder.header(width: width, height: height) + PNGEncoder.chunk("IDAT", rows)
      + PNGEncoder.chunk("IEND", [])
  }
}

extension Int {
  package func bigEndianBytes(count: Int = 4) -> [UInt8] {
    (0..<count).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
  }
}
