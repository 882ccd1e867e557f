/// A cache that empties itself when the total cost of its values would exceed a limit in bytes.
struct BoundedCache<Key: Hashable, Value> {
  private var values: [Key: Value] = [:]
  private var bytes: Int = 0

  subscript(key: Key) -> Value? { values[key] }

  /// The newest value is always stored, however large it is.
  mutating func insert(_ value: Value, for key: Key, cost: Int, limit: Int) {
    if bytes + cost > limit { self = BoundedCache() }
    values[key] = value
    bytes += cost
  }
}
