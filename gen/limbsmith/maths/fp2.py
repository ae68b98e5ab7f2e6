"""Fp2 = Fp[i] / (i^2 - beta), on pairs of integers."""

from dataclasses import dataclass

import gmpy2

from limbsmith.maths.roots import is_square, square_root

Pair = tuple[int, int]  # c0 + c1 i


@dataclass(frozen=True)
class Fp2:
    """Operands may be any integers; results are reduced."""

    p: int
    beta: int

    def add(self, a: Pair, b: Pair) -> Pair:
        return (a[0] + b[0]) % self.p, (a[1] + b[1]) % self.p

    def sub(self, a: Pair, b: Pair) -> Pair:
        return (a[0] - b[0]) % self.p, (a[1] - b[1]) % self.p

    def neg(self, a: Pair) -> Pair:
        return -a[0] % self.p, -a[1] % self.p

    def mul(self, a: Pair, b: Pair) -> Pair:
        real, imaginary = a[0] * b[0] + self.beta * a[1] * b[1], a[0] * b[1] + a[1] * b[0]
        return real % self.p, imaginary % self.p

    def conj(self, a: Pair) -> Pair:
        return a[0] % self.p, -a[1] % self.p

    def norm(self, a: Pair) -> int:
        return (a[0] ** 2 - self.beta * a[1] ** 2) % self.p

    def inv(self, a: Pair) -> Pair:
        return self.mul(self.conj(a), (int(gmpy2.powmod(self.norm(a), -1, self.p)), 0))

    def pow(self, a: Pair, exponent: int) -> Pair:
        result = (1, 0)
        for bit in f"{exponent:b}":
            result = self.mul(result, result)
            result = self.mul(result, a) if bit == "1" else result
        return result

    def sqrt(self, a: Pair) -> Pair | None:
        """Return the smaller root, comparing imaginary parts first, or None if there is none."""
        p, norm = self.p, self.norm(a)
        if not is_square(norm, p):
            return None
        if a[1] % p:
            # x0^2 = (a0 +- sqrt(norm)) / 2. The two multiply to beta a1^2 / 4, so one is a square.
            length = square_root(norm, p)
            halves = ((a[0] + sign * length) * (p + 1) // 2 % p for sign in (1, -1))
            real = square_root(next(half for half in halves if is_square(half, p)), p)
            root = real, a[1] * pow(2 * real, -1, p) % p
        elif is_square(a[0], p):
            root = square_root(a[0] % p, p), 0
        else:
            root = 0, square_root(a[0] * pow(self.beta, -1, p) % p, p)
        return min(root, self.neg(root), key=lambda y: y[::-1])
