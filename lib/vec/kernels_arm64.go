package vec

// sumBlockNEON is sumBlock with 128 taken from each input.
//
//go:noescape
func sumBlockNEON(sums *[Block]int32, x *uint8, weights *int8, depth int)
