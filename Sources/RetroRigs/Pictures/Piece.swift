import RetroProgressBar

/// One picture of the atlas. Those with equal pixels are equal, and are stored once.
package final class Piece: Hashable, Sendable {
  let picture: Picture
  private let digest: Int

  init(_ picture: Picture) {
    var hasher = Hasher()
    picture.pixels.withUnsafeBytes { hasher.combine(bytes: $0) }
    digest = hasher.finalize()
    self.picture = picture
  }

  package var width: Int { picture.width }
  package var height: Int { picture.height }

  package func bitmap() throws -> Bitmap { try picture.bitmap() }

  package static func == (first: Piece, second: Piece) -> Bool {
    first === second || first.digest == second.digest && first.picture == second.picture
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}
