import RetroExport
import RetroPlatform

// A closed pipe or a file past the size limit then fails its write, and is reported like any other error.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)
// A file that took the number of a closed stream would get what was meant for that stream.
for stream in Int32(0)...2 where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", stream == 0 ? O_WRONLY : O_RDONLY) }
Setting.nameFlags()
let status: ExitStatus = Command.run((1..<Int(CommandLine.argc)).compactMap { CommandLine.unsafeArgv[$0] })
Interruption.raiseIfRequested()
exit(status.rawValue)
