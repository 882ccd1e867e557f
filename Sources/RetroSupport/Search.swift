extension RandomAccessCollection where Index == Int {
  /// The number of leading elements that pass a test, found by binary search. All passing elements must come first.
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
