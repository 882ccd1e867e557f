import RetroExport
import RetroPlatform

// With these signals ignored, a closed pipe or an oversized file makes a write fail, and is reported as a normal error.
signal(SIGPIPE, SIG_IGN)
signal(SIGXFSZ, SIG_IGN)
// Reopen closed standard streams on /dev/null. Otherwise a new file could get descriptor 0, 1 or 2 and receive that
// stream's output.
for stream in Int32(0)...2 where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", stream == 0 ? O_WRONLY : O_RDONLY) }
Setting.nameFlags()
let status: ExitStatus = Command.run((1..<Int(CommandLine.argc)).compactMap { CommandLine.unsafeArgv[$0] })
Interruption.raiseIfRequested()
exit(status.rawValue)
