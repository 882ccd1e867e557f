import CRetroZlib

/// Returns an uncompressed ZIP archive. Most of the bytes are PNG data, which is compressed already.
func zipArchive(of files: [(name: String, bytes: [UInt8])]) -> [UInt8] {
  func short(_ numbers: Int...) -> [UInt8] {
    numbers.flatMap { [UInt8(truncatingIfNeeded: $0), UInt8(truncatingIfNeeded: $0 >> 8)] }
  }
  func long(_ numbers: Int...) -> [UInt8] { numbers.flatMap { short($0, $0 >> 16) } }
  let version = 20
  let namesAreUTF8 = 0x800
  let firstDayOf1980 = 0x21
  var archive: [UInt8] = []
  var directory: [UInt8] = []
  for (name, bytes) in files {
    var metadata = short(version, namesAreUTF8, 0, 0, firstDayOf1980)
    metadata += long(Int(crc32(0, bytes, uInt(bytes.count))), bytes.count, bytes.count)
    metadata += short(name.utf8.count, 0)
    directory += long(0x0201_4B50) + short(version) + metadata
    directory += short(0, 0, 0) + long(0, archive.count) + Array(name.utf8)
    archive += long(0x0403_4B50) + metadata + Array(name.utf8)
    archive += bytes
  }
  let end = long(0x0605_4B50) + short(0, 0, files.count, files.count) + long(directory.count, archive.count) + short(0)
  return archive + directory + end
}
