package vec

import sys "golang.org/x/sys/cpu"

// cpu is the best level that this processor has.
var cpu = func() level {
	switch x := sys.X86; {
	case x.HasAVX2 && x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI:
		return avx512
	case x.HasAVX2:
		return avx2
	}
	return plain
}()
