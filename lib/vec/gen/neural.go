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
		before := s.load(cell)
		after := s.add(before, s.mul(c.gate(c.input(replace)), s.sub(c.squash(c.input(with)), before)))
		VMOVUPS(after, cell)
		VMOVUPS(s.mul(c.gate(c.input(show)), after), out)
	})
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
