package cli

import (
	"errors"

	"golang.org/x/sys/windows"
)

func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// A console shows the escapes of colours and of the progress bar as text, unless it is told otherwise.
func init() {
	for _, console := range []windows.Handle{windows.Stdout, windows.Stderr} {
		if mode := uint32(0); windows.GetConsoleMode(console, &mode) == nil {
			_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
		}
	}
}
