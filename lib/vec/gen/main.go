// Command gen writes the assembly of package vec. It is a module of its own, so
// that avo is no dependency of evpipe.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// isa is a set of vector instructions.
type isa struct {
	name  string
	lanes int
	reg   func() VecVirtual
}

var (
	avx2   = isa{"AVX2", 8, YMM}
	avx512 = isa{"AVX512", 16, ZMM}
)

func main() {
	prefetch()
	find()
	argMax()
	axpy()
	dot()
	recurBack()
	adam()
	squashAll()
	exp()
	step()
	thin()
	multiply()
	for _, set := range []isa{avx2, avx512} {
		for _, rows := range []int{1, 4} {
			set.mulAdd(rows)
			set.mulBytes(rows)
		}
		set.addRows(false)
		set.addRows(true)
		set.quantise()
		set.recur()
	}
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, "func"+signature)
	Pragma("noescape")
}

func end() {
	VZEROUPPER()
	RET()
}

func number(param string) Register { return Load(Param(param), GP64()) }
func length(slice string) Register { return Load(Param(slice).Len(), GP64()) }
func pointer(param string) Mem     { return Mem{Base: number(param)} }
func start(slice string) Mem       { return Mem{Base: Load(Param(slice).Base(), GP64())} }

func clone(r Register) Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

// floatBytes loads a parameter that counts floats, as bytes.
func floatBytes(param string) Register {
	r := number(param)
	SHLQ(U8(2), r)
	return r
}

var labels int

func newLabel() string {
	labels++
	return fmt.Sprint("l", labels)
}

// countDown repeats body while n, which falls by step each time, is at least step.
func countDown(n Register, step int, body func()) {
	top, done := newLabel(), newLabel()
	CMPQ(n, U32(step))
	JLT(LabelRef(done))
	Label(top)
	body()
	SUBQ(U32(step), n)
	CMPQ(n, U32(step))
	JGE(LabelRef(top))
	Label(done)
}

func advance(bytes int, pointers ...Mem) {
	for _, p := range pointers {
		ADDQ(U32(bytes), p.Base)
	}
}

// sweep runs body on each vector of n floats, moving the pointers along.
func (s isa) sweep(n Register, pointers []Mem, body func()) {
	countDown(n, s.lanes, func() {
		body()
		advance(4*s.lanes, pointers...)
	})
}

// apply returns op(a, b) in a new register. Only b may be in memory.
func (s isa) apply(op func(...Op), a, b Op) VecVirtual {
	r := s.reg()
	op(b, a, r)
	return r
}

func (s isa) add(a, b Op) VecVirtual { return s.apply(VADDPS, a, b) }
func (s isa) sub(a, b Op) VecVirtual { return s.apply(VSUBPS, a, b) }
func (s isa) mul(a, b Op) VecVirtual { return s.apply(VMULPS, a, b) }

func (s isa) clip(x, low, high Op) VecVirtual {
	return s.apply(VMINPS, s.apply(VMAXPS, x, low), high)
}

func (s isa) load(m Mem) VecVirtual {
	r := s.reg()
	VMOVUPS(m, r)
	return r
}

func (s isa) zero() VecVirtual {
	r := s.reg()
	VXORPS(r, r, r)
	return r
}

func (s isa) broadcast(from Op) VecVirtual {
	r := s.reg()
	VBROADCASTSS(from, r)
	return r
}

func (s isa) param(name string) VecVirtual { return s.broadcast(Load(Param(name), XMM())) }

func (s isa) bits(pattern uint32) VecVirtual {
	g, x := GP32(), XMM()
	MOVL(U32(pattern), g)
	VMOVD(g, x)
	return s.broadcast(x)
}

func (s isa) constant(v float32) VecVirtual { return s.bits(math.Float32bits(v)) }
