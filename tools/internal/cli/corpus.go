package cli

import (
	"os"

	"github.com/evpipe/evpipe/formats/standoff"
)

// IsStandoff reports whether a path is a folder or is named as a standoff file.
func IsStandoff(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && (info.IsDir() || standoff.Owns(path))
}

// OpenCorpus is the Opener that reads a folder, or a .txt file with its
// siblings, as standoff, and anything else as a stream.
func OpenCorpus(path string) (*Input, error) {
	if IsStandoff(path) {
		return &Input{Items: Documents(standoff.Read(path))}, nil
	}
	return OpenStream(path)
}
