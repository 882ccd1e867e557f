import RetroPlatform

// A closed pipe or a file past the size limit then fails its write, and is reported like any other error.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)
let status: ExitStatus = Command.run(Array(CommandLine.arguments.dropFirst()))
Interruption.raiseIfRequested()
exit(status.rawValue)
