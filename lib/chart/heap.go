package chart

// heap gives out its entries by descending tier, and within one by ascending
// cost. Unlike container/heap it allocates nothing for an entry.
type heap[T any] []entry[T]

type entry[T any] struct {
	cost  float64
	tier  int32
	value T
}

func (h heap[T]) before(i, j int) bool {
	return h[i].tier > h[j].tier || h[i].tier == h[j].tier && h[i].cost < h[j].cost
}

func (h *heap[T]) push(e entry[T]) {
	*h = append(*h, e)
	for s, i := *h, len(*h)-1; i > 0 && s.before(i, (i-1)/2); i = (i - 1) / 2 {
		s[i], s[(i-1)/2] = s[(i-1)/2], s[i]
	}
}

func (h *heap[T]) pop() entry[T] {
	s, last := *h, len(*h)-1
	top := s[0]
	s[0], *h = s[last], s[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && s.before(child+1, child) {
			child++
		}
		if !s.before(child, i) {
			break
		}
		s[i], s[child] = s[child], s[i]
	}
	return top
}
