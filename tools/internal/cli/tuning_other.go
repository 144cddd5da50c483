//go:build !linux

package cli

import "os"

func widenPipe(*os.File) {}

func preferHugePages(int) {}
