"""Long linear work, as calls to a private block that slides along the words.

These blocks promise nothing of their own, so they are proved in place at each call. Each takes a
pointer for each plane, so that it serves polynomials of any length.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf.pieces import Piece, Pieces, Series
from limbsmith.kernels.gf.reduction import remainder
from limbsmith.kernels.gf.shuffles import gathered, spread
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop, in_pairs
from limbsmith.maths.gf.layout import Terms

_ANY = -1  # as the coefficients that are possible
_UNSTATED = Range(0, "")


@dataclass(frozen=True)
class Sliding:
    """Writes calls in the routine of `w`, and offers each block before its first call."""

    shop: GfWorkshop
    w: Pieces

    def spread(self, a: Series) -> Series:
        p = self.w.p
        return self._shuffled("spread", f"r = a(x^{p})", spread, a, 2 if p == 2 else 1, p)

    def squared(self, a: Series) -> Series:
        """Spread all of a scalar element in one block, which takes its limbs in pairs."""
        w, field, count = self.w, self.shop.field, a.length // 2

        def square(v: Pieces, pointers: list[Pointer]) -> None:
            v.write(pointers[:1], spread(v, v.read(pointers[1:], count, w.possible(a))), 2 * count)

        paired = in_pairs(field)
        block = replace(self, shop=replace(self.shop, field=paired))._block(
            "square", "r = a * a", {"r": 2 * count, "a": count}, square, "PCLMULQDQ"
        )
        result = w.k.scratch(2 * a.length)
        w.k.invoke(block, (result, w.k.pointer("a")))
        return w.read([result], 2 * a.length, int(f"{w.possible(a):b}", 4))

    def gathered(self, a: Series) -> Series:
        p = self.w.p
        summary = f"word {p}i + j of r is word i of a_j, where a is the sum of x^j a_j(x^{p})"
        return self._shuffled("gather", summary, gathered, a, p, 1)

    def remainder(self, c: Series) -> Series:
        """Fold the top words in place, and leave the last few to straight code."""
        w, field, bits = self.w, self.shop.field, self.w.k.bits
        n, step = field.words, 2 if self.shop.small else 8
        possible = w.possible(c)
        length = -(-possible.bit_length() // bits)
        if length < n + 2 * step:
            return remainder(w, field.terms, c)

        def fold(v: Pieces, planes: list[Pointer]) -> None:
            v.write(planes, remainder(v, field.terms, v.read(planes, n + step, _ANY), n * bits), n)

        summary = f"the low {n} words of r become congruent to all {n + step}, modulo f"
        block = self._block("fold", summary, dict.fromkeys("rs"[: field.planes], n + step), fold)
        planes = self._in_frame(c, length)
        while length >= n + step:
            length -= step
            w.k.invoke(block, self._moved(planes, length - n))
        return remainder(w, field.terms, w.read(planes, length, _ANY))

    def products(self, pairs: Sequence[tuple[Series, Terms]]) -> Series:
        """Like `Pieces.products`. The first pair is cheap, and is left to straight code."""
        w, bits, possible = self.w, self.w.k.bits, 0
        for x, terms in pairs:
            filled = (1 << w.possible(x).bit_length()) - 1
            for exponent, _ in terms:
                possible |= filled << exponent
        length = max(x.length - -terms[0][0] // bits for x, terms in pairs)
        planes = self._in_frame(w.products(pairs[:1]), length, fresh=True)
        for j, (x, terms) in enumerate(pairs[1:], 1):
            block = self._accumulating(j, terms)
            for i, piece in enumerate(x):
                if piece.possible:
                    source = self._in_frame(Series.of([piece]), 1)
                    w.k.invoke(block, [*self._moved(planes, i), *source])
        return w.read(planes, length, possible)

    def _accumulating(self, power: int, terms: Terms) -> Contract:
        count, length = self.shop.field.planes, 1 - -terms[0][0] // self.w.k.bits

        def add(v: Pieces, pointers: list[Pointer]) -> None:
            r, a = v.read(pointers[:count], length, _ANY), v.read(pointers[count:], 1, _ANY)
            v.write(pointers[:count], v.products([(r, ((0, 1),)), (a, terms)]), length)

        words = dict.fromkeys("rs"[:count], length) | dict.fromkeys("ab"[:count], 1)
        summary = f"r += a * (x^({power}/{self.w.p}) mod f), where a is one word"
        return self._block(f"root_terms_{power}", summary, words, add)

    def _shuffled(
        self,
        name: str,
        summary: str,
        shuffle: Callable[[Pieces, Series], Series],
        a: Series,
        unit: int,
        growth: int,
    ) -> Series:
        """`shuffle` turns each `unit` words of a plane into `growth` times as many. `a` is read."""
        w, step = self.w, unit * (1 if self.shop.small else 2)
        straight, calls = shuffle(w, a), a.length // step
        if calls * w.d.planes < 2:
            return straight

        def one_plane(v: Pieces, pointers: list[Pointer]) -> None:
            r, source = pointers
            v.write([r], shuffle(v, v.read([source], step, _ANY)), growth * step)

        block = self._block(name, summary, {"r": growth * step, "a": step}, one_plane)
        planes = [w.k.scratch(straight.length) for _ in range(w.d.planes)]
        # A call takes the last words too, if it may overlap the one before.
        starts = [*range(0, calls * step, step)]
        if a.length % step and not a.length % unit:
            starts.append(a.length - step)
        for i in starts:
            for start, word in zip(self._moved(planes, growth * i), a[i].digit, strict=True):
                assert word.home
                w.k.invoke(block, [start, word.home.root()])
        done = growth * (starts[-1] + step)
        rest = Series(straight.length - done, lambda i: straight[done + i])
        w.write(self._moved(planes, done), rest, rest.length)
        return w.read(planes, straight.length, w.possible(straight))

    def _block(
        self,
        name: str,
        summary: str,
        words: Mapping[str, int],
        write: Callable[[Pieces, list[Pointer]], None],
        method: str = "masks and shifts",
    ) -> Contract:
        field = self.shop.field
        if "s" in words:
            summary += "; s is the second plane of r" + ", and b that of a" * ("b" in words)
        parameters = tuple(Parameter(x, "limb", n * field.span, None) for x, n in words.items())
        outputs = tuple(Output(x, _UNSTATED, ()) for x in words if x in "rs")
        contract = Contract(name, summary, parameters, outputs)

        def written(k: Words, _: None) -> None:
            write(Pieces(k, field.p), list(map(k.pointer, words)))

        self.shop.compete(contract, [(method, None)], written, public=False)
        return contract

    def _moved(self, planes: Sequence[Pointer], words: int) -> list[Pointer]:
        return [start.plus(words * self.w.k.span) for start in planes]

    def _in_frame(self, x: Series, length: int, fresh: bool = False) -> list[Pointer]:
        """Return where each plane lies in the frame, copying it there if need be."""
        if not fresh and (planes := frame_planes(self.w, [x[i] for i in range(length)])):
            return planes
        planes = [self.w.k.scratch(length) for _ in range(self.w.d.planes)]
        self.w.write(planes, x, length)
        return planes


def frame_planes(w: Pieces, pieces: Sequence[Piece]) -> list[Pointer] | None:
    """Return where each plane starts, if its words already lie in a row in the frame."""
    homes = [[word.home and word.home.root() for word in piece.digit] for piece in pieces]
    planes = [start for start in homes[0] if start and start.base is None]
    rows = ([start.plus(i * w.k.span) for start in planes] for i in range(len(pieces)))
    return planes if len(planes) == w.d.planes and list(rows) == homes else None
