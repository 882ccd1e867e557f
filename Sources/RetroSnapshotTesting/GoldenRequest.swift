import RetroSnapshot

#if canImport(Testing) && canImport(XCTest)
  /// Resolves the golden for one call of `assertSnapshot`, and checks the snapshot against it.
  struct GoldenRequest {
    /// How many unnamed snapshots each test has taken, keyed by the test and the path of its first golden.
    private static let unnamedCounts: Locked<[[String]: Int]> = Locked([:])

    let caller: Caller
    /// The test's source file.
    let source: FilePath
    /// The argument `named:`.
    let name: String?

    /// Returns the outcome, and a key that distinguishes this call from others in the run that use the same golden.
    func check(_ snapshot: Snapshot, tolerance: Tolerance, record: RecordMode?) -> (check: SnapshotCheck, use: String) {
      func file(_ stem: String) -> FilePath { path(of: stem, suffix: snapshot.pathExtension) }
      func check(_ golden: FilePath, writesFiles: Bool) -> SnapshotCheck {
        SnapshotCheck(snapshot, against: golden, tolerance: tolerance, record: record, writesFiles: writesFiles)
      }
      var stem: String = name ?? caller.function.withoutParameters
      // Releases up to 1.2 cut a raw identifier at its first parenthesis. Goldens with such names are still accepted.
      let cutStem: String = String(stem.prefix { $0 != "(" })
      if name == nil, !file(stem).exists, file(cutStem).exists { stem = cutStem }

      let first: FilePath = file(stem)
      let number: Int = nextNumber(after: first)
      let golden: FilePath = number == 1 ? first : file("\(stem).\(number)")
      let (owner, earlierUses) = GoldenOwners.claim(golden, for: caller)
      let use: String = "\(caller.test ?? "") \(caller) \(number) \(earlierUses)"
      let isKnown: Bool = caller.test != nil && owner.test != nil
      guard isKnown ? caller.test == owner.test : caller.function == owner.function else {
        return (SnapshotCheck(refusing: golden, because: RetroBarError(clash(with: owner, over: golden))), use)
      }
      guard earlierUses == 0 else {
        var repeated: SnapshotCheck = check(golden, writesFiles: false)
        repeated.advise(
          isKnown || caller.place == owner.place
            ? "this test has used that golden before; give each snapshot and each case its own `named:`"
            : clash(with: owner, over: golden))
        return (repeated, use)
      }
      // A later snapshot that matches the test's first golden needs no golden of its own. This lets a test assert that
      // a picture has not changed.
      if number > 1, !golden.exists {
        let repeated: SnapshotCheck = check(first, writesFiles: false)
        if repeated.passed { return (repeated, use) }
      }
      return (check(golden, writesFiles: true), use)
    }

    private func path(of stem: String, suffix: String) -> FilePath {
      // Characters that a file system might reject are percent-encoded, so that different names never share a golden.
      let encoded: String = stem.unicodeScalars
        .map { $0.isASCII && $0 != " " ? String($0).percentEncoded : String($0) }.joined()
      return source.folder.appending("\(Snapshot.goldenFolder)/\(source.stem)/\(encoded).\(suffix)")
    }

    /// Returns the snapshot's number within its test, from 1. Only unnamed calls whose order is
    /// deterministic are counted.
    private func nextNumber(after first: FilePath) -> Int {
      guard name == nil, let test = caller.test, !caller.isParameterized else { return 1 }
      return Self.unnamedCounts.withLock { counts in
        let number: Int = counts[[test, first.string], default: 0] + 1
        counts[[test, first.string]] = number
        return number
      }
    }

    /// Describes a clash over a golden. Either test may be the newly written one, so the message suggests
    /// a name for each.
    private func clash(with owner: Caller, over golden: FilePath) -> String {
      let stem: String = name ?? caller.function.withoutParameters
      let offers: [String] = [owner, caller].map { party in
        let qualified: String? = party.qualifiedName.map { $0 + (name.map { ".\($0)" } ?? "") }
        let offer: String = qualified.flatMap { $0 == stem ? nil : $0 } ?? "\(stem)-\(party.line)"
        return "`named: \(offer.debugDescription)` at \(party.place)"
      }
      return "\(owner) and \(caller) share the golden \(golden.name.quoted); write \(offers[0]), or \(offers[1])"
    }
  }
#endif
