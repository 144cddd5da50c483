package vec

import (
	"runtime"

	sys "golang.org/x/sys/cpu"
)

// level is a set of instructions.
type level int

const (
	plain level = iota
	neon        // with the dot product, and only for ByteMatrix
	avx2
	avx512 // with VNNI
)

// cpu is the best level that this processor has.
var cpu = func() level {
	switch x := sys.X86; {
	case sys.ARM64.HasASIMDDP:
		return neon
	case runtime.GOARCH != "amd64" || !x.HasAVX2 || !x.HasBMI1:
		return plain
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI:
		return avx512
	}
	return avx2
}()
