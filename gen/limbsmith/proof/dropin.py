"""Proves a program of the drop-in unit's driver against its kernel's contract.

Each step is taken to do what it is named for: the driver's instructions are only tested, and the
unit is a model. From that follow the results, the ranges of the unit's operands, the bounds of
every place, and that no wait is missing, whichever arguments are the same object.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from limbsmith.ir.contract import Contract
from limbsmith.ir.formula import Formula
from limbsmith.isa import dropin
from limbsmith.isa.dropin import CONSTANTS, FRAME, SPAN, Place, Program, Step
from limbsmith.maths.field import Field

_MOST_PAIRS = 1 << 22  # of terms in one product


class Flaw(NamedTuple):
    step: int
    reason: str


class _FlawError(Exception):
    pass


class _Element(NamedTuple):
    value: Formula  # modulo p
    most: int


def program_flaw(program: Program, contract: Contract, field: Field) -> Flaw | None:
    conditions = [x.name for x in contract.parameters if x.type == "bool"]
    for values in product((0, 1), repeat=len(conditions)):
        run, at = _Run(program, contract, field, dict(zip(conditions, values, strict=True))), 0
        try:
            for at, step in enumerate(program.steps):
                if (step.kind == "end") != (at == len(program.steps) - 1):
                    raise _FlawError("the last step must end the program, and no other")
                run.step(step)
            run.conclude()
        except _FlawError as error:
            return Flaw(at, str(error))
    return None


class _Run:
    def __init__(
        self, program: Program, contract: Contract, field: Field, conditions: dict[str, int]
    ) -> None:
        self._contract, self._field, self._conditions = contract, field, conditions
        self._memory: dict[Place, _Element] = {}
        self._meanings = {name: Formula.of(value) for name, value in conditions.items()}
        self._outputs: dict[str, Place] = {}
        self._reading, self._writing = set[Place](), set[Place]()
        for i, x in enumerate(program.constants, SPAN - len(program.constants)):
            self._memory[Place(CONSTANTS, i)] = _Element(Formula.of(x), x)
        for base, parameter in enumerate(contract.parameters):
            self._outputs |= {x: Place(base, i) for i, x in enumerate(parameter.names)}
            for i, name in enumerate(parameter.names):
                if parameter.requires and parameter.type != "bool":
                    self._give(Place(base, i), name, parameter.requires.below - 1)
        degree = max((x.degree for x in program.steps if not x.on_core), default=1)
        reserved = dropin.reserved_frame(degree)
        self._fits = max(reserved) < program.frame <= dropin.MOST_FRAME
        self._writable = {Place(FRAME, i) for i in range(program.frame) if i not in reserved}
        self._writable |= {self._outputs[x.name] for x in contract.outputs}

    def _give(self, place: Place, name: str, most: int) -> None:
        radix, value = self._field.radix, Formula.of(name)
        self._memory[place] = _Element(value, min(most, radix - 1))
        if most >= radix:  # a double-width number is two elements
            high = Formula.of(f"{name}_high")
            self._memory[place.plus(1)] = _Element(high, most // radix)
            self._meanings[name] = value + high * radix

    def _aliases(self, place: Place) -> Iterator[Place]:
        yield place
        parameters = self._contract.parameters
        for base, other in enumerate(parameters if place.base < len(parameters) else ()):
            if self._contract.may_alias(parameters[place.base], other):
                yield Place(base, place.element)

    def step(self, step: Step) -> None:
        if step.waits or not step.on_core:
            self._reading, self._writing = set(), set()
        if step.kind == "end":
            return
        a, b, result = (
            [x.plus(i) for i in range(step.degree)] for x in (step.a, step.b, step.result)
        )
        if not self._writable.issuperset(result):
            raise _FlawError("it writes a place that is neither a result nor free in the frame")
        if not all(x in self._memory for x in (*a, *b)):
            raise _FlawError("it reads a place that holds nothing, or may have been overwritten")
        reads, writes = ({y for x in z for y in self._aliases(x)} for z in ((*a, *b), result))
        if self._writing & (reads | writes) or self._reading & writes:
            raise _FlawError("a wait is missing: the unit may still be using that place")
        if any(x[0] not in self._aliases(result[0]) and writes.intersection(x) for x in (a, b)):
            raise _FlawError("the result overlaps an operand in part")
        values = self._computed(step, *([self._memory[x] for x in y] for y in (a, b)))
        for place in writes:
            self._memory.pop(place, None)
        self._memory |= zip(result, values, strict=True)
        if not step.on_core:
            self._reading, self._writing = reads, writes

    def _computed(self, step: Step, a: list[_Element], b: list[_Element]) -> list[_Element]:
        p, radix = self._field.p, self._field.radix
        if step.kind == "copy":
            return a
        if step.kind in dropin.SELECTS:
            parameters = self._contract.parameters[dropin.SELECTS[step.kind] :]
            if not parameters or parameters[0].type != "bool":
                raise _FlawError("it selects by an argument that is no condition")
            return b if self._conditions[parameters[0].name] else a
        is_product = (step.kind, step.degree) == ("mul", 1)
        if a[0].most * b[0].most >= p * radix if is_product else max(x.most for x in a + b) >= p:
            raise _FlawError("an operand may be too large")
        x, y = ([z.value for z in row] for row in (a, a if step.kind == "sqr" else b))
        if step.kind in ("add", "sub"):
            values = [u + v * (1 if step.kind == "add" else -1) for u, v in zip(x, y, strict=True)]
        elif max(len(u.terms) * len(v.terms) for u in x for v in y) > _MOST_PAIRS:
            raise _FlawError("the product has too many terms")
        else:
            wide = (
                [x[0] * y[0] - x[1] * y[1], x[0] * y[1] + x[1] * y[0]] if x[1:] else [x[0] * y[0]]
            )
            values = [z * pow(radix, -1, p) for z in wide]
        return [_Element(self._residue(z), p - 1) for z in values]

    def _residue(self, value: Formula) -> Formula:
        return Formula.total((x, c % self._field.p) for x, c in value.terms.items())

    def conclude(self) -> None:
        if self._writing:
            raise _FlawError("a wait is missing: it returns while the unit may be running")
        if not self._fits:
            raise _FlawError("the frame does not suit the driver")
        for output in self._contract.outputs:
            found = self._memory.get(self._outputs[output.name])
            if not found or found.most >= output.ensures.below or output.modulus != self._field.p:
                raise _FlawError(f"{output.name} is not shown to be in range")
            wanted = Formula.total(x for term in output.value for x in self._expanded(*term))
            if self._residue(found.value * output.scale - wanted).terms:
                raise _FlawError(f"{output.name} is not what the contract says")

    def _expanded(self, c: int, names: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], int]]:
        term = Formula({tuple(sorted(x for x in names if x not in self._meanings)): c})
        for name in (x for x in names if x in self._meanings):
            term *= self._meanings[name]
        yield from term.terms.items()
