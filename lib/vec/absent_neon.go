//go:build !arm64

package vec

// sumBlockNEON is a kernel that only arm64 has, and that is never called here.
func sumBlockNEON(*[Block]int32, *uint8, *int8, int) {}
