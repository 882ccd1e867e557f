import Synchronization

/// A value that is made when it is first asked for, from any thread. Two that ask at once may both make it.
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
