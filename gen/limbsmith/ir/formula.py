"""Polynomials over named numbers, and the text that hints use."""

import re
from typing import Self

from limbsmith.ir.polynomial import Polynomial

MOST_BITS = 20_000  # in a coefficient that is read: the longest product has 8192 on each side
_MOST_TERMS = 4096  # that are read: the longest number has 1024 half words

_INTEGER = r"0x[0-9a-f]{1,5000}|0|[1-9][0-9]{0,18}"
_FACTOR = re.compile(
    rf"2\^(?P<power>[1-9][0-9]{{0,4}})|(?P<integer>{_INTEGER})"
    r"|(?P<name>[a-z][a-z0-9_]*(?:\[[0-9]{1,6}(?::[0-9]{1,6})?\])?)"
)


class Formula(Polynomial[str]):
    __slots__ = ()

    @classmethod
    def of(cls, value: Self | int | str) -> Self:
        return cls({(value,): 1}) if isinstance(value, str) else super().of(value)

    def text(self, p: int = 0) -> str:
        """Return a sum of products, in which multiples of `p` are written as such."""
        text = ""
        for names, coefficient in self.terms.items():
            size, factors = abs(coefficient), list(names)
            if p and size % p == 0:
                size, factors = size // p, [*factors, "p"]
            if size > 1 or not factors:
                factors.insert(0, _integer_text(size))
            text += f" {'-' if coefficient < 0 else '+'} {'*'.join(factors)}"
        return text.removeprefix(" + ").strip() or "0"

    @staticmethod
    def parse(text: str, p: int) -> "Formula":
        """The inverse of `text`. A name may be a slice, such as w[3:7]. Raises ValueError."""
        pieces = re.split(r"([+-])", text.replace(" ", ""))
        pieces = pieces[1:] if pieces[0] == "" and len(pieces) > 1 else ["+", *pieces]
        if len(pieces) > 2 * _MOST_TERMS:
            raise ValueError("it has too many terms")
        terms = []
        for sign, product in zip(pieces[::2], pieces[1::2], strict=True):
            coefficient, names = -1 if sign == "-" else 1, []
            for factor in product.split("*", 8):
                match = _FACTOR.fullmatch(factor)
                if not match:
                    raise ValueError(f"`{factor[:40]}` is neither a number nor a name")
                if factor == "p":
                    coefficient *= p
                elif match["name"]:
                    names.append(factor)
                else:
                    coefficient *= 1 << int(match["power"]) if match["power"] else int(factor, 0)
                if coefficient.bit_length() > MOST_BITS:
                    raise ValueError("a coefficient is too long")
            terms.append((tuple(sorted(names)), coefficient))
        return Formula.total(terms)


def _integer_text(value: int) -> str:
    if value < 4096:
        return str(value)
    twos = (value & -value).bit_length() - 1
    if value >> twos == 1:
        return f"2^{twos}"
    return f"2^{twos}*{_integer_text(value >> twos)}" if twos >= 32 else hex(value)
