// curve_calls.h for gnark-crypto. A process can hold one Go runtime, so one library serves both
// curves, and peer_start chooses. It has no constant-time multiplication of points.
package main

// #include <stdbool.h>
// #include <stddef.h>
// #include <stdint.h>
import "C"

import (
	"unsafe"

	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfp "github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	bn "github.com/consensys/gnark-crypto/ecc/bn254"
	bnfp "github.com/consensys/gnark-crypto/ecc/bn254/fp"
)

type curve struct {
	write                                      func(in *C.uint8_t, size int) bool
	read                                       func(out *C.uint8_t, size int)
	pairing, millerLoop, finalExp, mul, square func()
}

var current curve

type coefficient[F any] interface {
	*F
	SetBytesCanonical([]byte) error
	Marshal() []byte
}

type extension[GT any] interface {
	*GT
	Mul(a, b *GT) *GT
	Square(a *GT) *GT
}

// Each of gnark-crypto's types is its coefficients in our order, with nothing between them.
func coefficients[F, T any](x *T) []F {
	var one F
	return unsafe.Slice((*F)(unsafe.Pointer(x)), unsafe.Sizeof(*x)/unsafe.Sizeof(one))
}

func newCurve[F any, PF coefficient[F], G1, G2, GT any, PGT extension[GT]](
	pair, millerLoop func([]G1, []G2) (GT, error), finalExp func(*GT, ...*GT) GT,
) curve {
	p, q := make([]G1, 1), make([]G2, 1)
	var a, b, f GT
	operands := [][]F{
		coefficients[F](&p[0]), coefficients[F](&q[0]), coefficients[F](&a), coefficients[F](&b),
	}
	return curve{
		write: func(in *C.uint8_t, size int) bool {
			next := unsafe.Pointer(in)
			for _, operand := range operands {
				for i := range operand {
					if PF(&operand[i]).SetBytesCanonical(unsafe.Slice((*byte)(next), size)) != nil {
						return false
					}
					next = unsafe.Add(next, size)
				}
			}
			return true
		},
		read: func(out *C.uint8_t, size int) {
			for i, x := range coefficients[F](&f) {
				copy(unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(out), i*size)), size), PF(&x).Marshal())
			}
		},
		// The only error is for slices of unequal or no length.
		pairing:    func() { f, _ = pair(p, q) },
		millerLoop: func() { f, _ = millerLoop(p, q) },
		finalExp:   func() { f = finalExp(&a) },
		mul:        func() { PGT(&f).Mul(&a, &b) },
		square:     func() { PGT(&f).Square(&a) },
	}
}

//export peer_start
func peer_start(name *C.char) C.bool {
	switch C.GoString(name) {
	case "alt_bn128":
		current = newCurve[bnfp.Element](bn.Pair, bn.MillerLoop, bn.FinalExponentiation)
	case "bls12_381":
		current = newCurve[blsfp.Element](bls.Pair, bls.MillerLoop, bls.FinalExponentiation)
	default:
		return false
	}
	return true
}

//export peer_write
func peer_write(in *C.uint8_t, size C.size_t) C.bool { return C.bool(current.write(in, int(size))) }

//export peer_read
func peer_read(out *C.uint8_t, size C.size_t) { current.read(out, int(size)) }

func repeat(count C.uint64_t, operation func()) {
	for range uint64(count) {
		operation()
	}
}

//export peer_pairing
func peer_pairing(count C.uint64_t) { repeat(count, current.pairing) }

//export peer_miller_loop
func peer_miller_loop(count C.uint64_t) { repeat(count, current.millerLoop) }

//export peer_final_exp
func peer_final_exp(count C.uint64_t) { repeat(count, current.finalExp) }

//export peer_fp12_mul
func peer_fp12_mul(count C.uint64_t) { repeat(count, current.mul) }

//export peer_fp12_sqr
func peer_fp12_sqr(count C.uint64_t) { repeat(count, current.square) }

func main() {}
