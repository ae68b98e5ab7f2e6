"""What the functions of runtime/curve's group law must give, in G1, G2 or an ordinary curve."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from limbsmith.verify.judges import returns
from limbsmith.verify.operation import Buffer, Judge, Operand, Operation, Scalar, Values

Affine = TypeVar("Affine")  # a finite point; None is infinity


class StoredPoints(Protocol[Affine]):
    @property
    def generator(self) -> Affine | None: ...

    def add(self, a: Affine | None, b: Affine | None) -> Affine | None: ...

    def negate(self, a: Affine | None) -> Affine | None: ...

    def read(self, stored: int) -> Affine | None: ...

    def differs(self, stored: int, wanted: Affine | None) -> str | None: ...


def gives_point(points: StoredPoints[Affine], expected: Callable[[Values], Affine | None]) -> Judge:
    return lambda inputs, outputs: points.differs(outputs["r"], expected(inputs))


def group_law(
    points: StoredPoints[Affine],
    buffers: tuple[Buffer, Buffer, Buffer],
    make: Callable[[str, tuple[Operand, ...], Judge, int], Operation],
    addition: int,
    doubling: int,
) -> Iterator[Operation]:
    """`buffers` are r, a and b. `make` takes a verb, its operands, its judge and its cost.

    Costs, `addition` and `doubling` among them, are in products of coordinates.
    """
    (r, a, b), read, add, negate = buffers, points.read, points.add, points.negate

    def gives(expected: Callable[[Values], Affine | None]) -> Judge:
        return gives_point(points, expected)

    choice = gives(lambda v: read(v["b" if v["c"] else "a"]))
    yield make("infinity", (r,), gives(lambda _: None), 1)
    yield make("generator", (r,), gives(lambda _: points.generator), 1)
    yield make("copy", (r, a), gives(lambda v: read(v["a"])), 1)
    yield make("select", (r, a, b, Scalar("c", 2)), choice, 1)
    yield make("is_infinity", (a,), returns(lambda v: read(v["a"]) is None), 1)
    yield make("equal", (a, b), returns(lambda v: read(v["a"]) == read(v["b"])), 5)
    yield make("neg", (r, a), gives(lambda v: negate(read(v["a"]))), 1)
    yield make("add", (r, a, b), gives(lambda v: add(read(v["a"]), read(v["b"]))), addition)
    yield make("sub", (r, a, b), gives(lambda v: add(read(v["a"]), negate(read(v["b"])))), addition)
    yield make("double", (r, a), gives(lambda v: add(read(v["a"]), read(v["a"]))), doubling)
