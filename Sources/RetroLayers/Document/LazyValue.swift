import Synchronization

/// A thread-safe lazy value. If two threads ask for it at once, both may compute it, but only one result is stored.
final class LazyValue<Value> {
  private final class Box {
    let value: Value

    init(_ value: Value) {
      self.value = value
    }
  }

  private let make: () -> Value
  private let made: AtomicLazyReference<Box> = AtomicLazyReference()

  init(_ make: @escaping () -> Value) {
    self.make = make
  }

  var value: Value { (made.load() ?? made.storeIfNil(Box(make()))).value }
}
