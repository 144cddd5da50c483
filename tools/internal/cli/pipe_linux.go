package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// widenPipe lets a pipe hold several documents with their features, so that the
// tools at its ends take turns less often. It does nothing to other files.
func widenPipe(f *os.File) {
	if conn, err := f.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}
