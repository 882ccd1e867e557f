import Dispatch
import Synchronization

/// Maps 0 ..< `count` on up to `jobs` threads. The results are in order, and the error is that of the lowest index.
package func concurrentMap<Value: Sendable>(count: Int, jobs: Int, _ transform: @Sendable (Int) throws -> Value) throws
  -> [Value]
{
  guard min(count, jobs) > 1 else { return try (0..<count).map(transform) }
  let next = Atomic(0)
  let results = Locked([Result<Value, any Error>?](repeating: nil, count: count))
  DispatchQueue.concurrentPerform(iterations: min(count, jobs)) { _ in
    while case let index = next.add(1, ordering: .relaxed).oldValue, index < count {
      let result = Result { try transform(index) }
      results.withLock { $0[index] = result }
    }
  }
  return try results.withLock { $0 }.compactMap { try $0?.get() }
}
