package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// addRows sums a stretch of columns at a time in registers. The table holds floats
// or, if small, signed bytes. It stops, and returns false, at a row outside the table.
func (s isa) addRows(small bool) {
	size := 4
	if small {
		size = 1
		function("addRowsInt8"+s.name, "(dst []float32, table []int8, rows []int32, scale float32) bool")
	} else {
		function("addRows"+s.name, "(dst []float32, table []float32, rows []int32) bool")
	}
	dst, table, width, stride := start("dst"), start("table"), length("dst"), GP64()
	IMUL3Q(U8(size), width, stride)
	last, outside := length("table"), newLabel() // the offset of the last row
	SUBQ(width, last)
	JLT(LabelRef(outside))
	IMUL3Q(U8(size), last, last)
	eachRow := func(body func(row Mem)) {
		rows := start("rows")
		countDown(length("rows"), 1, func() {
			row := GP64()
			MOVLQSX(rows, row)
			IMULQ(stride, row)
			CMPQ(row, last)
			JHI(LabelRef(outside))
			ADDQ(table.Base, row)
			body(Mem{Base: row})
			advance(4, rows)
		})
	}
	stretch := func(s isa, vectors int) {
		countDown(width, vectors*s.lanes, func() {
			sums := make([]VecVirtual, vectors)
			for i := range sums {
				if small {
					sums[i] = s.zero()
				} else {
					sums[i] = s.load(dst.Offset(4 * s.lanes * i))
				}
			}
			eachRow(func(row Mem) {
				for i, sum := range sums {
					if at := row.Offset(i * s.lanes * size); small {
						x := s.reg()
						VPMOVSXBD(at, x)
						VPADDD(x, sum, sum)
					} else {
						VADDPS(at, sum, sum)
					}
				}
			})
			for i, sum := range sums {
				if small {
					VCVTDQ2PS(sum, sum)
					sum = s.add(s.mul(sum, s.param("scale")), dst.Offset(4*s.lanes*i))
				}
				VMOVUPS(sum, dst.Offset(4*s.lanes*i))
			}
			advance(4*s.lanes*vectors, dst)
			advance(size*s.lanes*vectors, table)
		})
	}
	for _, vectors := range []int{8, 4, 2, 1} {
		stretch(s, vectors)
	}
	if s.lanes > avx2.lanes {
		stretch(avx2, 1)
	}
	finish := func(fits U8) {
		result := GP8()
		MOVB(fits, result)
		Store(result, ReturnIndex(0))
		end()
	}
	finish(1)
	Label(outside)
	finish(0)
}

// prefetch asks for the first line of a row and, if it is wide, for the last.
func prefetch() {
	function("prefetch", "(table *byte, stride int, rows *uint32, n int, mask uint32)")
	table, stride, rows, n, mask := number("table"), number("stride"), pointer("rows"), number("n"), Load(Param("mask"), GP32())
	fetch := func(wide bool) {
		countDown(n, 1, func() {
			row := GP64()
			MOVL(rows, row.As32())
			ANDL(mask, row.As32())
			IMULQ(stride, row)
			ADDQ(table, row)
			if PREFETCHT0(Mem{Base: row}); wide {
				PREFETCHT0(Mem{Base: row}.Idx(stride, 1).Offset(-1))
			}
			advance(4, rows)
		})
		RET()
	}
	CMPQ(stride, U8(64))
	JGT(LabelRef("wide"))
	fetch(false)
	Label("wide")
	fetch(true)
}

func axpy() {
	s := avx2
	function("axpy"+s.name, "(dst []float32, a float32, x []float32)")
	dst, a, x := start("dst"), s.param("a"), start("x")
	s.sweep(length("dst"), []Mem{dst, x}, func() { VMOVUPS(s.add(s.mul(a, x), dst), dst) })
	end()
}

func dot() {
	s := avx2
	function("dot"+s.name, "(x, y []float32) float32")
	x, y, sum, half := start("x"), start("y"), s.zero(), XMM()
	s.sweep(length("x"), []Mem{x, y}, func() { VADDPS(s.mul(s.load(x), y), sum, sum) })
	VEXTRACTF128(U8(1), sum, half)
	VADDPS(sum.AsX(), half, half)
	VHADDPS(half, half, half)
	VHADDPS(half, half, half)
	VZEROUPPER()
	Store(half, ReturnIndex(0))
	RET()
}

func (s isa) quantise() {
	function("quantise"+s.name, "(dst []uint8, x []float32, scale, zero float32)")
	dst, x, scale, zero := start("dst"), start("x"), s.param("scale"), s.param("zero")
	low, high := s.zero(), s.constant(255)
	s.sweep(length("x"), []Mem{x}, func() {
		v, bytes := s.clip(s.add(s.mul(scale, x), zero), low, high), XMM()
		VCVTPS2DQ(v, v)
		if s.name == avx512.name {
			VPMOVDB(v, bytes)
			VMOVDQU(bytes, dst)
		} else {
			VEXTRACTI128(U8(1), v, bytes)
			VPACKSSDW(bytes, v.AsX(), bytes)
			VPACKUSWB(bytes, bytes, bytes)
			VMOVQ(bytes, dst)
		}
		advance(s.lanes, dst)
	})
	end()
}

// find compares a bucket of slots with the key and with an empty row at once. The
// first slot that has either decides, so only a full bucket takes a branch.
func find() {
	const bucket = 4 // vec.Bucket
	s := avx2
	function("find"+s.name, "(rows []int32, slots *uint32, keys []uint32, mask uint32) int")
	rows, slots, keys, mask := start("rows"), pointer("slots"), start("keys"), Load(Param("mask"), GP32())
	found := GP64()
	XORL(found.As32(), found.As32())
	countDown(length("keys"), 1, func() {
		at, hits, row, key, wanted, equal := GP64(), GP64(), GP32(), XMM(), YMM(), YMM()
		MOVL(keys, at.As32())
		VMOVD(keys, key)
		VPBROADCASTQ(key, wanted)
		probe := newLabel()
		Label(probe)
		ANDL(mask, at.As32())
		VPCMPEQD(slots.Idx(at, 8), wanted, equal)
		VMOVMSKPS(equal, hits.As32())
		ADDL(U8(bucket), at.As32())
		TZCNTL(hits.As32(), hits.As32())
		JCS(LabelRef(probe))
		SHRL(U8(1), hits.As32())
		ADDQ(hits, at)
		MOVL(slots.Idx(at, 8).Offset(4-8*bucket), row)
		SUBL(U8(1), row) // which borrows if the slot is empty
		MOVL(row, rows.Idx(found, 4))
		SBBQ(I8(-1), found)
		advance(4, keys)
	})
	Store(found, ReturnIndex(0))
	end()
}

// argMax finds the greatest value, and then its first place. Its last vector overlaps the one before.
func argMax() {
	s := avx2
	function("argMax"+s.name, "(x []float32) int")
	x, last := start("x"), length("x")
	SUBQ(U8(s.lanes), last)
	ordered := func(at Register) VecVirtual {
		v, flip := s.load(x.Idx(at, 4)), s.reg()
		VPSRAD(U8(31), v, flip)
		VPSRLD(U8(1), flip, flip)
		return s.apply(VXORPS, v, flip)
	}
	backwards := func(body func(at Register)) {
		at, again := clone(last), newLabel()
		Label(again)
		body(at)
		SUBQ(U8(s.lanes), at)
		JGT(LabelRef(again))
		XORQ(at, at)
		body(at)
	}
	top, other := ordered(last), s.reg()
	backwards(func(at Register) { VPMAXSD(ordered(at), top, top) })
	VPERMQ(U8(0b01001110), top, other)
	VPMAXSD(other, top, top)
	for _, swap := range []U8{0b01001110, 0b10110001} {
		VPSHUFD(swap, top, other)
		VPMAXSD(other, top, top)
	}
	best := clone(last)
	backwards(func(at Register) {
		place := GP64()
		VMOVMSKPS(s.apply(VPCMPEQD, ordered(at), top), place.As32())
		TZCNTL(place.As32(), place.As32())
		LEAQ(Mem{Base: at, Index: place, Scale: 1}, place)
		CMOVQCC(place, best)
	})
	Store(best, ReturnIndex(0))
	end()
}
