/// A dictionary that starts afresh when its values would take more than a number of bytes.
struct BoundedCache<Key: Hashable, Value> {
  private var values: [Key: Value] = [:]
  private var bytes: Int = 0

  subscript(key: Key) -> Value? { values[key] }

  /// The newest value is always kept, however large it is.
  mutating func insert(_ value: Value, for key: Key, cost: Int, limit: Int) {
    if bytes + cost > limit { self = BoundedCache() }
    values[key] = value
    bytes += cost
  }
}
