package vec

// Slot is a place in a hash table from keys to rows. A table has a power of two
// of them, at least Bucket, and one is always empty.
type Slot struct {
	Key uint32
	Row int32 // plus one; 0 for an empty slot
}

// Bucket is how many slots one instruction searches. A key's search starts at the first of a bucket.
const Bucket = 4

func bucketMask(slots []Slot) uint32 { return uint32(len(slots) - Bucket) }

// Probe returns the slot that holds a key, or else the empty one where it belongs.
func Probe(slots []Slot, key uint32) *Slot {
	for i := key & bucketMask(slots); ; i = (i + 1) & uint32(len(slots)-1) {
		if s := &slots[i]; s.Key == key || s.Row == 0 {
			return s
		}
	}
}

// Find writes the rows of the keys that a table holds, and returns their number.
// There is room in rows for all the keys.
func Find(rows []int32, slots []Slot, keys []uint32) (n int) {
	require(len(rows) >= len(keys) && len(slots) >= Bucket && len(slots)&(len(slots)-1) == 0)
	if cpu >= avx2 {
		return findAVX2(rows, &slots[0].Key, keys, bucketMask(slots))
	}
	for _, key := range keys {
		row := Probe(slots, key).Row
		if rows[n] = row - 1; row != 0 {
			n++
		}
	}
	return n
}
