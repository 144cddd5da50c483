package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// addRows sums a stretch of columns at a time in registers. Widen loads integers
// of the given size, and is nil for floats.
func addRows(suffix, element string, size int, widen func(from, to Op)) {
	s, signature := avx2, "(dst []float32, table []"+element+", rows []int32"
	if widen != nil {
		signature += ", scale float32"
	}
	function("addRows"+suffix+s.name, signature+")")
	dst, table, width, stride := start("dst"), start("table"), length("dst"), GP64()
	IMUL3Q(U8(size), width, stride)
	eachRow := func(body func(row Mem)) {
		rows := start("rows")
		countDown(length("rows"), 1, func() {
			row := GP64()
			MOVLQSX(rows, row)
			IMULQ(stride, row)
			ADDQ(table.Base, row)
			body(Mem{Base: row})
			advance(4, rows)
		})
	}
	eachRow(func(row Mem) {
		PREFETCHT0(row)
		PREFETCHT0(row.Idx(stride, 1).Offset(-1))
	})
	for _, vectors := range []int{8, 4, 2, 1} {
		countDown(width, vectors*s.lanes, func() {
			sums := make([]VecVirtual, vectors)
			for i := range sums {
				if widen == nil {
					sums[i] = s.load(dst.Offset(32 * i))
				} else {
					sums[i] = s.zero()
				}
			}
			eachRow(func(row Mem) {
				for i, sum := range sums {
					if at := row.Offset(i * s.lanes * size); widen == nil {
						VADDPS(at, sum, sum)
					} else {
						x := s.reg()
						widen(at, x)
						VPADDD(x, sum, sum)
					}
				}
			})
			var scale VecVirtual
			if widen != nil {
				scale = s.param("scale")
			}
			for i, sum := range sums {
				if widen != nil {
					VCVTDQ2PS(sum, sum)
					sum = s.add(s.mul(sum, scale), dst.Offset(32*i))
				}
				VMOVUPS(sum, dst.Offset(32*i))
			}
			advance(32*vectors, dst)
			advance(vectors*s.lanes*size, table)
		})
	}
	end()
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
