extension RandomAccessCollection where Index == Int {
  /// How many elements pass a test that, once failed, fails for all the rest.
  @inlinable package func countOfPrefix(where passes: (Element) -> Bool) -> Int {
    var low = startIndex
    var high = endIndex
    while low < high {
      let middle = low + (high - low) / 2
      if passes(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low - startIndex
  }
}
