package cli

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// widenPipe lets a pipe hold several documents with their features, so that the
// tools at its ends take turns less often. It does nothing to other files.
func widenPipe(f *os.File) {
	if conn, err := f.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) })
	}
}

// preferHugePages is for a tool that looks up weights all over its heap, and so
// waits on the page tables. Many systems give huge pages only on request, which
// Go never makes. So we request them for a block that we never touch, and free
// that for the heap to grow into.
func preferHugePages(bytes int) {
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
