/// Applies a document's `overrides` in one pass over the layers. The result is the same as applying
/// them one by one in order of name.
struct Overrides {
  /// The overrides by normalised layer name. `rank` is an override's index in order of name.
  private let fields: [String: (rank: Int, field: Field)]
  private var applied: Set<Int> = []

  /// Returns `layers` with the overrides in `field` applied.
  static func apply(_ field: Field, to layers: [Layer]) throws -> [Layer] {
    let members = try field.members()
    var overrides = Overrides(
      fields: Dictionary(members.enumerated().map { ($1.key.normalized, ($0, $1.field)) }) { first, _ in first })
    let changed = try layers.map { try overrides.applying(to: $0, after: -1) }
    for (rank, member) in members.enumerated() where !overrides.applied.contains(rank) {
      _ = try member.field.locating { try layers.names.element(named: member.key, "layer") { $0 } }
      member.field.warn("this is ignored, because another override replaces the layer; remove it")
    }
    return changed
  }

  /// Applies the overrides ranked after `earliest`. Layers that an override adds are affected only by later overrides.
  private mutating func applying(to original: Layer, after earliest: Int) throws -> Layer {
    var layer = original
    var ranks: [String: Int] = [:]
    if let (rank, field) = layer.name.flatMap({ fields[$0.normalized] }), rank > earliest {
      let members = try field.members()
      try layer.apply(members, of: field)
      applied.insert(rank)
      for member in members { ranks[member.key.normalized] = rank }
    }
    layer.mask = try layer.mask.map { try applying(to: $0, after: ranks["mask"] ?? earliest) }
    layer.sublayers = try layer.sublayers.map { try applying(to: $0, after: ranks["layers"] ?? earliest) }
    return layer
  }
}

extension [Layer] {
  /// The names of these layers and their descendants.
  var names: [String] {
    flatMap { [$0.name?.trimmed].compactMap(\.self) + $0.children.names }
  }
}
