// For each line of a message and a tag in hex, print gnark-crypto's hashes and encodings to G1 and
// G2 of alt_bn128, as decimal coordinates with real parts first.
package main

import (
	"fmt"

	bn "github.com/consensys/gnark-crypto/ecc/bn254"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	var msg, dst []byte
	for {
		if _, err := fmt.Scanf("%x %x\n", &msg, &dst); err != nil {
			return
		}
		for _, p := range []bn.G1Affine{must(bn.HashToG1(msg, dst)), must(bn.EncodeToG1(msg, dst))} {
			fmt.Println(&p.X, 0, &p.Y, 0)
		}
		for _, q := range []bn.G2Affine{must(bn.HashToG2(msg, dst)), must(bn.EncodeToG2(msg, dst))} {
			fmt.Println(&q.X.A0, &q.X.A1, &q.Y.A0, &q.Y.A1)
		}
	}
}
