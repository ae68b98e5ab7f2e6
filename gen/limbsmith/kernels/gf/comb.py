"""The comb of López and Dahab (2000). It indexes a table by an operand: it is not constant time.

A table holds a times each polynomial of a few coefficients. In each round, the top such window of
every limb of b chooses an entry, which is added to the sum at that limb. Then both move up.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from limbsmith.ir.contract import Contract, Parameter, Range
from limbsmith.ir.form import OFFSET, Form
from limbsmith.ir.gf_contracts import PolynomialOutput, gf_contracts
from limbsmith.ir.program import Pointer, Value
from limbsmith.isa.base import MachineIsa
from limbsmith.kernels.gf.digits import Digit, Digits
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import COMB, GfWorkshop

_INDEX_BITS = 4  # a window of 4 coefficients over GF(2), and 2 over GF(3), as in the paper
_RESERVED_REGISTERS = 5  # that a strip needs beside the addresses of its entries


def offer_comb(shop: GfWorkshop) -> Contract:
    """Offer a private routine that does what fp_mul_wide does, and the blocks that it calls."""
    whole = replace(gf_contracts(shop.field)["fp_mul_wide"], name=COMB)
    return _Comb(shop).offer(whole, "comb, which is not constant time")


class _Comb:
    def __init__(self, shop: GfWorkshop) -> None:
        self._shop, self._field = shop, (field := shop.field)
        assert field.lane_bits >= field.word_bits, "each lane must fill a general register"
        self._window = _INDEX_BITS // field.planes
        self._limbs = -(-field.m // field.word_bits)  # of b, in one lane
        self._per_word = field.lane_bits // field.word_bits
        self._entry_words = -(-(field.m + self._window - 1) // field.lane_bits)
        self._sum_words = -(-self._limbs // self._per_word) + self._entry_words
        # A horizontal word is read at any limb, so a word of zeros lies around each plane.
        self._gap = field.span * (self._per_word > 1)
        self._plane_limbs = self._gap + self._entry_words * field.span
        self._entry_limbs = field.planes * self._plane_limbs
        self._sizes = {
            "table": (self._entry_limbs << _INDEX_BITS) + self._gap,
            "sum": field.planes * self._sum_words * field.span,
            "a": field.limbs,
            "b": field.limbs,
        }

    def offer(self, contract: Contract, method: str) -> Contract:
        field, registers = self._field, len(self._shop.target.free_registers) or 14
        room = (registers - _RESERVED_REGISTERS) // (field.planes if field.span == 1 else 1)
        width = max(1, room // field.lanes // self._per_word) * self._per_word
        widths = {at: min(width, self._limbs - at) for at in range(0, self._limbs, width)}
        strips = {x: self._strip(x) for x in dict.fromkeys(widths.values())}
        table = self._block("comb_table", "table = multiples of a", "table", "a", self._tabulate)
        shift = self._block("comb_shift", f"sum = sum * x^{self._window}", "sum", "", self._shift)

        def write(k: Words) -> None:
            d = Digits(k, field.p)
            entries, total, b = (k.buffer(self._sizes[x]) for x in ("table", "sum", "b"))
            k.invoke(table, (entries, k.pointer("a")))
            d.write(b, d.read(k.pointer("b"), field.words), field.words)
            d.write(total, [], self._sum_words)
            for turn in range(field.word_bits // self._window):
                if turn:
                    k.invoke(shift, (total,))
                for at, count in widths.items():
                    limb = at * field.lanes
                    k.invoke(strips[count], (total.plus(limb), b.plus(limb), entries))
            d.write(k.pointer("r"), d.read(total, self._sum_words), 2 * field.words)

        self._shop.compete(contract, [(method, None)], lambda k, _: write(k), public=False)
        return contract

    def _block(
        self, name: str, summary: str, written: str, read: str, write: Callable[[Words], None]
    ) -> Contract:
        """The comb is only tested, so these contracts say no more than what is written."""
        names, limbs = [*written.split(), *read.split()], Range(1, "")
        parameters = tuple(Parameter(x, "limb", self._sizes[x], None) for x in names)
        outputs = tuple(PolynomialOutput(x, limbs, (), wraps=True) for x in written.split())
        contract = Contract(name, summary, parameters, outputs)
        self._shop.compete(contract, [("comb", None)], lambda k, _: write(k), public=False)
        return contract

    def _tabulate(self, k: Words) -> None:
        """Over GF(3) an index has the window of each plane, so 7 of the 16 places stay unused."""
        field, d = self._field, Digits(k, self._field.p)
        a = [d.zero, *d.read(k.pointer("a"), field.words), d.zero]

        def store(index: int, at: int, digit: Digit) -> None:
            for plane, word in enumerate(digit):
                start = index * self._entry_limbs + plane * self._plane_limbs + self._gap
                k.write(k.pointer("table").plus(start + at * field.span), [word])

        for i in range(self._entry_words):
            entries = {0: d.zero}
            for power in range(self._window):
                term = _moved_up(k, a[i], a[i + 1], power)
                for index, entry in list(entries.items()):
                    entries[index | 1 << power] = d.add(entry, term)
                    if field.p == 3:
                        entries[index | (1 | 1 << self._window) << power] = d.subtract(entry, term)
            for index, entry in entries.items():
                store(index, i, entry)
        if self._gap:
            for index in entries:
                store(index, -1, d.zero)
                store(index, self._entry_words, d.zero)

    def _shift(self, k: Words) -> None:
        d = Digits(k, self._field.p)
        total = [d.zero, *d.read(k.pointer("sum"), self._sum_words)]
        for i in reversed(range(self._sum_words)):
            self._store_sum(k, i, _moved_up(k, total[i], total[i + 1], self._window))

    def _strip(self, count: int) -> Contract:
        field, per_word = self._field, self._per_word

        def write(k: Words) -> None:
            d = Digits(k, field.p)
            rows = [
                [self._entry(k, j * field.lanes + lane) for lane in range(field.lanes)]
                for j in range(count)
            ]
            total = d.read(k.pointer("sum"), self._sum_words)
            for i in range(self._entry_words + -(-(count - 1) // per_word)):
                digit = total[i]
                for j, lanes in enumerate(rows):
                    if -per_word < (limb := i * per_word - j) < self._entry_words * per_word:
                        at = self._gap + limb * field.lanes
                        starts = (at + x * self._plane_limbs for x in range(field.planes))
                        digit = d.add(digit, tuple(_gathered(k, lanes, x) for x in starts))
                self._store_sum(k, i, digit)

        summary = f"add to sum the entry for the top of each of {count} limbs of b, and move b up"
        return self._block(f"comb_strip_{count}", summary, "sum b", "table", write)

    def _store_sum(self, k: Words, i: int, digit: Digit) -> None:
        for plane, word in enumerate(digit):
            k.write(k.pointer("sum").plus((plane * self._sum_words + i) * k.span), [word])

    def _entry(self, k: Words, limb: int) -> Pointer:
        """Return the entry that the top of this limb of b chooses, and shift that window out."""
        field, isa = self._field, self._shop.isa
        basics = isa.basics

        def apply(form: Form, x: Value, y: Value | int) -> Value:
            results = [Value(k.word_max), *(Value(1) for _ in form.outputs[1:])]
            k.emit(form, (x, k.constant(y) if isinstance(y, int) else y), tuple(results))
            return results[0]

        index = None
        for plane in reversed(range(field.planes)):
            place = k.pointer("b").plus(plane * field.words * field.span + limb)
            word = k.word_at(place)
            top = apply(basics.shift_right, word, field.word_bits - self._window)
            k.store(place, [apply(basics.shift_left, word, self._window)])
            if index is not None:
                top = apply(basics.bit_xor, apply(basics.shift_left, index, self._window), top)
            index = top
        assert index is not None
        form, unit = (basics.add, isa.word_bytes) if isinstance(isa, MachineIsa) else (OFFSET, 1)
        offset = apply(basics.multiply_low, index, self._entry_limbs * unit)
        return Pointer(apply(form, k.argument("table"), offset), 0)


def _moved_up(k: Words, low: Digit, high: Digit, count: int) -> Digit:
    pairs = zip(low, high, strict=True)
    return tuple(k.window(x, y, k.bits - count) for x, y in pairs) if count else high


def _gathered(k: Words, entries: Sequence[Pointer], at: int) -> Value:
    """Return the word that takes each lane from that lane's own entry."""
    if len(entries) == 1:
        return k.read(entries[0].plus(at), 1)[0]
    assert isinstance(k, VectorWords)
    halves = [
        k.apply("shufpd", *(k.read_at(x.plus(at + i), 128) for x in entries[i : i + 2]), 2)
        for i in range(0, len(entries), 2)
    ]
    return k.join(*halves) if halves[1:] else halves[0]
