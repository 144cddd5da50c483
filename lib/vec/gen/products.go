package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const block = 64 // vec.Block

// tiles cuts so many rows of a block into tiles whose sums fit the registers. It
// gives body the byte offset of each vector in a row of the tile.
func (s isa) tiles(rows int, body func(offsets []int)) {
	width := block
	if rows > 1 && s.name == avx2.name {
		width = 16
	}
	for first := 0; first < block; first += width {
		var offsets []int
		for column := first; column < first+width; column += s.lanes {
			offsets = append(offsets, 4*column)
		}
		body(offsets)
	}
}

// rowsOf addresses up to four rows that lie stride bytes apart.
func rowsOf(first Mem, stride Register, n int) []Mem {
	if n == 1 {
		return []Mem{first}
	}
	triple := GP64()
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, triple)
	return []Mem{first, first.Idx(stride, 1), first.Idx(stride, 2), first.Idx(triple, 1)}[:n]
}

// grid makes a register for each vector of a tile.
func grid(rows []Mem, offsets []int, fill func(at Mem) VecVirtual) [][]VecVirtual {
	g := make([][]VecVirtual, len(rows))
	for i, row := range rows {
		for _, offset := range offsets {
			g[i] = append(g[i], fill(row.Offset(offset)))
		}
	}
	return g
}

// outer gives accumulate each pair of a row's input and a vector of weights.
func (s isa) outer(sums [][]VecVirtual, inputs []Mem, weights Mem, offsets []int, accumulate func(sum, x VecVirtual, w Op)) {
	ws := make([]Op, len(offsets))
	for j, offset := range offsets {
		if ws[j] = weights.Offset(offset); len(inputs) > 1 {
			ws[j] = s.load(weights.Offset(offset))
		}
	}
	for i, input := range inputs {
		x := s.broadcast(input)
		for j, w := range ws {
			accumulate(sums[i][j], x, w)
		}
	}
}

func (s isa) mulAdd(rows int) {
	function(fmt.Sprint("mulAdd", rows, s.name), "(c *float32, cStride int, a *float32, down, across int, b *float32, bStride, depth int)")
	c := rowsOf(pointer("c"), floatBytes("cStride"), rows)
	across, bStride := floatBytes("across"), floatBytes("bStride")
	s.tiles(rows, func(offsets []int) {
		a, b, sums := rowsOf(pointer("a"), floatBytes("down"), rows), pointer("b"), grid(c, offsets, s.load)
		countDown(number("depth"), 1, func() {
			s.outer(sums, a, b, offsets, func(sum, x VecVirtual, w Op) { VADDPS(s.mul(x, w), sum, sum) })
			ADDQ(across, a[0].Base)
			ADDQ(bStride, b.Base)
		})
		for i, row := range c {
			for j, offset := range offsets {
				VMOVUPS(sums[i][j], row.Offset(offset))
			}
		}
	})
	end()
}

func (s isa) mulBytes(rows int) {
	function(fmt.Sprint("mulBytes", rows, s.name), "(dst *float32, dstStride int, base *float32, x *uint8, xStride, depth int, weights *int8, scales []float32)")
	dst, base, scales, weights := rowsOf(pointer("dst"), floatBytes("dstStride"), rows), pointer("base"), start("scales"), number("weights")
	accumulate := func(sum, x VecVirtual, w Op) { VPDPBUSD(w, x, sum) }
	if s.name == avx2.name {
		ones := s.bits(0x00010001)
		accumulate = func(sum, x VecVirtual, w Op) {
			VPADDD(s.apply(VPMADDWD, s.apply(VPMADDUBSW, x, w), ones), sum, sum)
		}
	}
	columns := length("scales")
	if rows == 1 && s.name == avx512.name {
		s.mulBytesWide(dst[0], base, scales, weights, columns)
	}
	countDown(columns, block, func() {
		var w Mem
		s.tiles(rows, func(offsets []int) {
			w = Mem{Base: clone(weights)}
			x, sums := rowsOf(pointer("x"), number("xStride"), rows), grid(dst, offsets, func(Mem) VecVirtual { return s.zero() })
			countDown(number("depth"), 4, func() {
				s.outer(sums, x, w, offsets, accumulate)
				advance(4, x[0])
				advance(4*block, w)
			})
			for j, offset := range offsets {
				scale, from := s.load(scales.Offset(offset)), s.load(base.Offset(offset))
				for i, row := range dst {
					VMOVUPS(s.finish(sums[i][j], scale, from), row.Offset(offset))
				}
			}
		})
		MOVQ(w.Base, weights)
		advance(4*block, dst[0], base, scales)
	})
	end()
}

// mulBytesWide takes several blocks of one row at a time. The sums of one block are
// too few to keep the multipliers busy, since each waits for its last product.
func (s isa) mulBytesWide(dst, base, scales Mem, weights, columns Register) {
	blockBytes := number("depth")
	SHLQ(U8(6), blockBytes)
	for _, blocks := range []int{3, 2} {
		countDown(columns, blocks*block, func() {
			w := rowsOf(Mem{Base: weights}, blockBytes, blocks)
			for b, sums := range s.sumBlocks(pointer("x"), w, number("depth")) {
				for j, sum := range sums {
					at := 4 * (b*block + j*s.lanes)
					VMOVUPS(s.finish(sum, scales.Offset(at), base.Offset(at)), dst.Offset(at))
				}
			}
			LEAQ(w[blocks-1], weights)
			advance(4*block*blocks, dst, base, scales)
		})
	}
}

// sumBlocks multiplies x by blocks of weights that share a base register, which
// it moves past the first of them.
func (s isa) sumBlocks(x Mem, blocks []Mem, depth Register) [][]VecVirtual {
	offsets := []int{0, 64, 128, 192}
	sums := grid(blocks, offsets, func(Mem) VecVirtual { return s.zero() })
	countDown(depth, 4, func() {
		input := s.broadcast(x)
		for b, weights := range blocks {
			for j, offset := range offsets {
				VPDPBUSD(weights.Offset(offset), input, sums[b][j])
			}
		}
		advance(4, x)
		advance(4*block, blocks[0])
	})
	return sums
}

// finish scales a vector of integer sums and adds it to a base.
func (s isa) finish(sum VecVirtual, scale, base Op) VecVirtual {
	VCVTDQ2PS(sum, sum)
	return s.add(s.mul(sum, scale), base)
}
