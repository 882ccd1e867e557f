import RetroEditor
import RetroExport

/// Whatever the page sends, a file that is accepted has a plain name of a known kind, and its bytes as they were sent.
func readUpload(_ body: [UInt8]) {
  guard let upload = try? Upload(body: body) else { return }
  let file: FilePath = FilePath(upload.name)
  precondition(file.name == upload.name && ArtKind(of: file) != nil && upload.name.utf8.count < 250)
  precondition(upload.name.utf8.first != UInt8(ascii: "."))
  precondition(upload.name.utf8.allSatisfy { $0 >= 0x20 && !"\"'\\".utf8.contains($0) })
  precondition(upload.bytes == Array(body.drop { $0 != 0x0A }.dropFirst()))
  // A file that comes back from the browser's storage must get the same name again.
  let heading: JSON = ["name": .string(upload.name)]
  precondition((try? Upload(body: Array(heading.line.utf8)))?.name == upload.name)
}
