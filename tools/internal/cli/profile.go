package cli

import (
	"errors"
	"os"
	"runtime/pprof"
)

// runProfiled runs the tool, and writes a CPU profile if a file was named for it.
func (e *Env) runProfiled(tool Tool) error {
	if e.Profile == "" {
		return tool.Run(e)
	}
	f, err := os.Create(e.Profile)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(f); err == nil {
		err = tool.Run(e)
		pprof.StopCPUProfile()
	}
	return errors.Join(err, f.Close())
}
