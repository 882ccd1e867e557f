import RetroPlatform
import RetroSnapshot

#if canImport(Testing) && canImport(XCTest)
  /// Records which test first used each golden in this run, so that two tests cannot share a golden by accident.
  enum GoldenOwners {
    private struct Claim {
      let owner: Caller
      var useCount: Int = 0
    }

    /// The owners that the processes of one run share, through a file beside the test program.
    private struct Record: Codable {
      let run: TestRun
      var owners: [String: Caller] = [:]
    }

    private static let claims: Locked<[FilePath: Claim]> = Locked([:])

    /// Returns the golden's owner, and how often this process has asked for it before.
    static func claim(_ golden: FilePath, for caller: Caller) -> (owner: Caller, earlierUses: Int) {
      claims.withLock { claims in
        let claim: Claim = claims[golden] ?? Claim(owner: claimAmongProcesses(golden, for: caller))
        claims[golden] = Claim(owner: claim.owner, useCount: claim.useCount + 1)
        return (claim.owner, claim.useCount)
      }
    }

    /// Claims a golden in the shared file, and returns its owner. If that file cannot be written, each process knows
    /// only of its own tests.
    private static func claimAmongProcesses(_ golden: FilePath, for caller: Caller) -> Caller {
      guard Caller.onlyXCTest != nil else { return caller }
      let file: FilePath = FilePath(TestRun.current.program + ".goldens")
      let descriptor: Int32 = open(file.string, O_WRONLY | O_CREAT | O_CLOEXEC, 0o666)
      guard descriptor >= 0 else { return caller }
      defer { close(descriptor) }
      guard flock(descriptor, LOCK_EX) == 0 else { return caller }
      var record: Record = Record(run: .current)
      let stored: Record? = try? JSONDecoder().decode(Record.self, from: Data(file.read(limit: Limits.imageFileBytes)))
      if let stored, stored.run == record.run { record = stored }
      if let owner = record.owners[golden.string] { return owner }
      record.owners[golden.string] = caller
      try? JSONEncoder().encode(record).write(to: URL(filePath: file.string))
      return caller
    }
  }
#endif
