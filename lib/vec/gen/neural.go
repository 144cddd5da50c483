package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// curves holds the constants of vec.Squash and its kin.
type curves struct {
	isa
	low, high, magnitude, one, half, quarter VecVirtual
}

func (s isa) curves() curves {
	return curves{s, s.constant(-2), s.constant(2), s.bits(0x7fffffff), s.constant(1), s.constant(0.5), s.constant(0.25)}
}

func (c curves) input(at Mem) VecVirtual { return c.clip(c.load(at), c.low, c.high) }

// falling is 1 - rate*|x|.
func (c curves) falling(x, rate Op) VecVirtual {
	return c.sub(c.one, c.mul(c.apply(VANDPS, x, c.magnitude), rate))
}

func (c curves) squash(x Op) VecVirtual { return c.mul(x, c.falling(x, c.quarter)) }
func (c curves) gate(x Op) VecVirtual   { return c.add(c.mul(c.squash(x), c.half), c.half) }
func (c curves) slope(x Op) VecVirtual  { return c.falling(x, c.half) }

// thirds addresses the three vectors of n floats in gates.
func thirds(n Register) (replace, with, show Mem) {
	gates, size := start("gates"), clone(n)
	return gates, gates.Idx(size, 4), gates.Idx(size, 8)
}

func (s isa) recur() {
	function("recur"+s.name, "(out, cell, gates []float32)")
	c, out, cell, n := s.curves(), start("out"), start("cell"), length("cell")
	replace, with, show := thirds(n)
	s.sweep(n, []Mem{out, cell, replace}, func() {
		VMOVUPS(c.recur(cell, c.input(replace), c.input(with), c.input(show)), out)
	})
	end()
}

// recur updates a vector of the cell from clipped gates, and returns its output.
func (c curves) recur(cell Mem, replace, with, show Op) VecVirtual {
	before := c.load(cell)
	after := c.add(before, c.mul(c.gate(replace), c.sub(c.squash(with), before)))
	VMOVUPS(after, cell)
	return c.mul(c.gate(show), after)
}

// step joins mulBytes, recur and quantise, so that the gates never leave the registers.
func step() {
	s := avx512
	function("step"+s.name, "(out *uint8, cell, gates, scales *float32, previous *uint8, weights *int8, units int)")
	c, scale, zero := s.curves(), s.constant(127), s.constant(128)
	out, cell, units, gateBytes := pointer("out"), pointer("cell"), number("units"), floatBytes("units")
	gates, scales := rowsOf(pointer("gates"), gateBytes, 3), rowsOf(pointer("scales"), gateBytes, 3)
	weightBytes := clone(units)
	IMULQ(units, weightBytes)
	weights := rowsOf(pointer("weights"), weightBytes, 3)
	countDown(clone(units), block, func() {
		sums := s.sumBlocks(pointer("previous"), weights, clone(units))
		for j := range sums[0] {
			var clipped [3]Op
			for g := range clipped {
				clipped[g] = s.clip(s.finish(sums[g][j], scales[g].Offset(64*j), gates[g].Offset(64*j)), c.low, c.high)
			}
			v := s.add(s.mul(c.recur(cell.Offset(64*j), clipped[0], clipped[1], clipped[2]), scale), zero)
			VCVTPS2DQ(v, v)
			VPMOVUSDB(v, out.Offset(16*j))
		}
		advance(block, out)
		advance(4*block, cell, gates[0], scales[0])
	})
	end()
}

func squashAll() {
	s := avx2
	function("squashAll"+s.name, "(dst, x []float32)")
	c, dst, x := s.curves(), start("dst"), start("x")
	s.sweep(length("x"), []Mem{dst, x}, func() { VMOVUPS(c.squash(c.input(x)), dst) })
	end()
}

func exp() {
	s := avx2
	function("exp"+s.name, "(dst, x []float32, limit, scale, square, linear, constant float32)")
	dst, x, high, one, mantissa := start("dst"), start("x"), s.param("limit"), s.constant(1), s.bits(1<<23-1)
	low, scale, square, linear, constant := s.sub(s.zero(), high), s.param("scale"), s.param("square"), s.param("linear"), s.param("constant")
	s.sweep(length("x"), []Mem{dst, x}, func() {
		bits := s.mul(s.clip(s.load(x), low, high), scale)
		VCVTTPS2DQ(bits, bits)
		VPADDD(one, bits, bits)
		m := s.apply(VORPS, s.apply(VANDPS, bits, mantissa), one)
		VMOVUPS(s.mul(s.apply(VANDNPS, mantissa, bits), s.add(s.mul(s.add(s.mul(m, square), linear), m), constant)), dst)
	})
	end()
}

func thin() {
	const equal = 0 // the predicate of VCMPPS
	s := avx2
	function("thin"+s.name, "(y, slopes, x, mask []float32, low, high float32)")
	y, slopes, x, mask, low, high := start("y"), start("slopes"), start("x"), start("mask"), s.param("low"), s.param("high")
	s.sweep(length("x"), []Mem{y, slopes, x, mask}, func() {
		v := s.load(x)
		clipped := s.clip(v, low, high)
		VCMPPS(U8(equal), clipped, v, v)
		VMOVUPS(s.mul(clipped, mask), y)
		VMOVUPS(s.apply(VANDPS, v, mask), slopes)
	})
	end()
}

func multiply() {
	s := avx2
	function("multiply"+s.name, "(dst, factors []float32)")
	dst, factors := start("dst"), start("factors")
	s.sweep(length("dst"), []Mem{dst, factors}, func() { VMOVUPS(s.mul(s.load(dst), factors), dst) })
	end()
}

func recurBack() {
	s := avx2
	function("recurBack"+s.name, "(gates, dCell, dOut, before, after []float32)")
	c, dCell, dOut, before, after, n := s.curves(), start("dCell"), start("dOut"), start("before"), start("after"), length("dCell")
	replace, with, show := thirds(n)
	s.sweep(n, []Mem{replace, dCell, dOut, before, after}, func() {
		r, w, o := c.input(replace), c.input(with), c.input(show)
		d := s.add(s.mul(c.gate(o), dOut), dCell)
		dWith := s.mul(d, c.gate(r))
		VMOVUPS(s.mul(s.mul(s.mul(d, s.sub(c.squash(w), before)), c.slope(r)), c.half), replace)
		VMOVUPS(s.mul(dWith, c.slope(w)), with)
		VMOVUPS(s.mul(s.mul(s.mul(s.load(dOut), after), c.slope(o)), c.half), show)
		VMOVUPS(s.sub(d, dWith), dCell)
	})
	end()
}

func adam() {
	s := avx2
	function("adam"+s.name, "(weights, gradient, mean, square []float32, rate, keep, toMean, toSquare, epsilon float32)")
	weights, gradient, mean, square := start("weights"), start("gradient"), start("mean"), start("square")
	rate, keep, toMean, toSquare, epsilon, zero := s.param("rate"), s.param("keep"), s.param("toMean"), s.param("toSquare"), s.param("epsilon"), s.zero()
	s.sweep(length("weights"), []Mem{weights, gradient, mean, square}, func() {
		g := s.load(gradient)
		m := s.add(s.mul(s.sub(g, mean), toMean), mean)
		v := s.add(s.mul(s.sub(s.mul(g, g), square), toSquare), square)
		VMOVUPS(m, mean)
		VMOVUPS(v, square)
		VSQRTPS(v, v)
		VMOVUPS(s.sub(s.mul(keep, weights), s.apply(VDIVPS, s.mul(m, rate), s.add(v, epsilon))), weights)
		VMOVUPS(zero, gradient)
	})
	end()
}
