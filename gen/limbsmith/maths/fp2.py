"""Fp2 = Fp[i] / (i^2 - beta), on pairs of integers."""

from dataclasses import dataclass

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

    def mul(self, a: Pair, b: Pair) -> Pair:
        real, imaginary = a[0] * b[0] + self.beta * a[1] * b[1], a[0] * b[1] + a[1] * b[0]
        return real % self.p, imaginary % self.p

    def conj(self, a: Pair) -> Pair:
        return a[0] % self.p, -a[1] % self.p

    def norm(self, a: Pair) -> int:
        return (a[0] ** 2 - self.beta * a[1] ** 2) % self.p

    def inv(self, a: Pair) -> Pair:
        return self.mul(self.conj(a), (pow(self.norm(a), -1, self.p), 0))

    def pow(self, a: Pair, exponent: int) -> Pair:
        result = (1, 0)
        for bit in f"{exponent:b}":
            result = self.mul(result, result)
            result = self.mul(result, a) if bit == "1" else result
        return result
