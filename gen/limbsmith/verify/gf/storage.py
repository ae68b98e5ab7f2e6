"""Polynomials as a folder stores them, and operations whose operands are rows of those."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.gf.layout import GaloisField, Planes
from limbsmith.maths.gf.reference import reference_gf
from limbsmith.verify.gf.patterns import Patterns
from limbsmith.verify.operation import (
    Buffer,
    Judge,
    Operand,
    Operation,
    Tier,
    Values,
    drawn_operation,
)

Row = Sequence[Planes]  # member after member, and within each lane after lane
Draw = Callable[[Patterns], Values]


@dataclass(frozen=True)
class Form:
    """One type of the header: an element, or a double-length value, in each lane."""

    field: GaloisField
    wide: bool = False

    @property
    def coefficients(self) -> int:
        return 2 * self.field.m - 1 if self.wide else self.field.m

    @property
    def size(self) -> int:
        return (1 + self.wide) * self.field.limbs * self.field.word_bits // 8

    def pack(self, row: Row) -> int:
        lanes, words = self.field.lanes, (1 + self.wide) * self.field.words
        members = (self.field.pack(row[at : at + lanes], words) for at in range(0, len(row), lanes))
        return sum(x << 8 * self.size * i for i, x in enumerate(members))

    def unpack(self, stored: int, count: int = 1) -> list[Planes]:
        bits, words = 8 * self.size, (1 + self.wide) * self.field.words
        members = (stored >> bits * i & (1 << bits) - 1 for i in range(count))
        return [lane for x in members for lane in self.field.unpack(x, words)]

    def given(self, name: str, count: int = 1, kind: str = "", *, shrinks: bool = True) -> Buffer:
        """An input. Operands of one `kind` may be the same object."""
        below, alignment = 1 << 8 * self.size, self.alignment
        return _Polynomials(
            name, self.size, below, False, alignment, "little", count, kind, shrinks, form=self
        )

    def result(self, name: str, count: int = 1, kind: str = "") -> Buffer:
        return Buffer(name, self.size, None, True, self.alignment, "little", count, kind)

    def differs(self, name: str, stored: int, wanted: Row) -> str | None:
        """Say which polynomial is the first to be wrong, if any is. Unused bits count too."""
        lanes = self.field.lanes
        for i, (x, y) in enumerate(
            zip(self.unpack(stored, len(wanted) // lanes), wanted, strict=True)
        ):
            if x != y:
                label = f"{name}[{i // lanes}]" if len(wanted) > lanes else name
                label += f", lane {i % lanes}" * (lanes > 1)
                return (
                    f"the result is wrong\ngot    {label} = {_text(x)}\nwanted {label} = {_text(y)}"
                )
        return None

    def gives(self, expected: Callable[[Values], Row]) -> Judge:
        return lambda inputs, outputs: self.differs("r", outputs["r"], expected(inputs))

    @property
    def alignment(self) -> int:
        return self.field.word_bits // 8 if self.field.simd == "none" else 16


@dataclass(frozen=True, kw_only=True)
class _Polynomials(Buffer):
    form: Form

    def admits(self, value: int) -> bool:
        row = self.form.unpack(value, self.count)
        return not any(x[0] >> self.form.coefficients or x[-1] & ~x[0] for x in row)

    def lines(self, value: int) -> list[str]:
        lanes, row = self.form.field.lanes, self.form.unpack(value, self.count)
        return [
            f"{self.name}{f'[{i // lanes}]' * (self.count > 1)}"
            f"{f', lane {i % lanes}' * (lanes > 1)} = {_text(x)}"
            for i, x in enumerate(row)
        ]


def _text(a: Planes) -> str:
    return hex(a[0]) if len(a) == 1 else f"nonzero {a[0]:#x}, negative {a[1]:#x}"


class GfStorage:
    def __init__(self, manifest: Manifest) -> None:
        field = manifest.field
        assert isinstance(field, GaloisField)
        self.manifest, self.field, self.form = manifest, field, Form(field)
        self.gf = reference_gf(field.p, field.terms)
        # Costs in products. A square or a cube takes about an eighth of one.
        self.inversion = 2 * field.m.bit_length() + field.m // 8

    def work(self, products: int) -> int:
        """Return about how many products of integer words take as long as so many of elements.

        Without a carry-less multiplier, a product of words takes dozens of integer ones.
        """
        field, target = self.field, self.manifest.target
        words = -(-field.m // field.word_bits)
        each = 2 if field.p == 2 and target.carryless else 12 * field.planes**2
        return (products + 1) * (int(each * words**1.7) + 50)

    def operation(
        self,
        name: str,
        operands: Sequence[Operand],
        judge: Judge,
        corners: Sequence[Values | Draw],
        draw: Draw,
        products: int,
        tier: Tier = "conversion",
    ) -> Operation:
        """The first corner is an ordinary input, and the second as unlike it as can be."""
        work, start = self.work(products), partial(Patterns, self.gf)
        operation = drawn_operation(name, operands, judge, corners, draw, work, tier, start)
        return replace(operation, constant_time=self.manifest.constant_time)
