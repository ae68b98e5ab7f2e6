"""A scheme as a story: calls in order, in which each takes by name what earlier ones gave.

The reference tells it twice, with other randomness. A function's cases are its arguments in either
telling, and then the first's with one of them replaced or spoilt.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from limbsmith.maths.protocol.scheme import (
    G1,
    G2,
    GT,
    SHARE,
    Draw,
    RefusedError,
    groups_of,
    require,
)
from limbsmith.verify.curve.effort import LONGEST_ESSENTIAL_RUN
from limbsmith.verify.judges import differs
from limbsmith.verify.operation import RETURNED, Length, Operand, Operation, Values, drawn_operation
from limbsmith.verify.protocol.scheme_parameters import Memory, Message, Parameter, Struct
from limbsmith.verify.protocol.setting import Setting
from limbsmith.verify.random_callback import (
    FRESH_CONTEXT,
    RANDOM_OPERANDS,
    drawn_scalars,
    fresh_context,
)

Arguments = Mapping[str, Any]  # the reference's values, by the names of parameters

_HASH_WORK = 60_000
_FLAWS = 3  # ways to spoil a field, beside taking the other telling's


class Cost(NamedTuple):
    """Roughly. Decoding an element counts as a multiple of it."""

    g1: int = 0
    g2: int = 0
    gt: int = 0
    pairings: int = 0


@dataclass(frozen=True)
class Step:
    """`reference` takes the inputs in order, then a Draw if any is made, and returns the rest."""

    name: str
    reference: Callable[..., Any]
    parameters: Sequence[Parameter]
    cost: Cost = field(default_factory=Cost)
    draws: int = 0
    essential: bool = False  # it is a usual use of a secret
    refuses_early: bool = False

    @property
    def inputs(self) -> list[Parameter]:
        return [x for x in self.parameters if x.role != "written"]

    @property
    def outputs(self) -> list[Parameter]:
        return [x for x in self.parameters if x.role != "read"]

    def results(self, arguments: Arguments, draw: Draw) -> Arguments:
        found = self.reference(
            *(arguments[x.name] for x in self.inputs), *[draw] * (self.draws > 0)
        )
        names = [x.name for x in self.outputs]
        return dict(zip(names, [found] if len(names) == 1 else found or [], strict=True))


class _Telling:
    """Raises RefusedError at a degenerate draw. The name "a.b" is the member b of a."""

    def __init__(self, steps: Sequence[Step], r: int, random: Random) -> None:
        self._history: defaultdict[str, list[Any]] = defaultdict(list)
        self.arguments: dict[str, Arguments] = {}  # of the first call of each function
        for step in steps:
            for x in step.inputs:
                if isinstance(x.form, Message) and not self._history[x.name]:
                    self._history[x.name].append(random.randbytes(x.form.size))
            given = {x.name: self.values(x.name)[-1] for x in step.inputs}
            self.arguments.setdefault(step.name, given)
            for name, value in step.results(given, lambda: random.randrange(1, r)).items():
                whole, _, member = name.partition(".")
                earlier = self._history[whole]
                earlier.append(earlier[-1]._replace(**{member: value}) if member else value)

    def values(self, name: str) -> list[Any]:
        """Return each value that the name has had."""
        whole, _, member = name.partition(".")
        return [getattr(x, member) if member else x for x in self._history[whole]]


class Story:
    def __init__(self, setting: Setting, steps: Sequence[Step]) -> None:
        self._setting, self._steps, self._memory = setting, steps, Memory(setting)
        self._groups, self._seed = groups_of(setting.curve), setting.random.random()
        names = [x.name for x in steps]
        self._functions = [steps[names.index(x)] for x in dict.fromkeys(names)]
        self._told = cache(lambda i: self._tell(Random(f"{self._seed} {i}")))
        self._flaws = cache(self._spoil)
        self._pairing_work = setting.pairings.operation("pairing").work

    def _tell(self, random: Random) -> _Telling:
        while True:  # only a toy curve's r is so small that this is repeated
            with suppress(RefusedError):
                return _Telling(self._steps, self._groups.r, random)

    def _spoil(self, kind: str, valid: bytes) -> list[bytes]:
        """Return the identity or 0, what is no value at all, and a near miss.

        Where there is one, the near miss is a twin that only a lax decoder takes for `valid`.
        """
        groups, size = self._groups, len(valid)
        if kind in (G1, G2, SHARE):
            points, (point,) = self._setting.points[kind == G2], groups.read([kind], valid)
            no_root = next(x for x in itertools.count() if not points.above((x, 0)))
            twins = (groups.sum((1, point), (groups.r, x)) for x in points.outsiders)
            near = next(twins, ((groups.curve.p, 0), (0, 0)))
            return [groups.spelt(kind, x) for x in (None, ((no_root, 0), (0, 0)), near)]
        if kind == GT:
            last = groups.spelt(GT, self._setting.target_group.outsiders[0])
        else:
            last = min(int.from_bytes(valid) + groups.r, (1 << 8 * size) - 1).to_bytes(size)
        return [bytes(size), b"\xff" * size, last]

    def _replacements(self, step: Step, x: Parameter) -> Iterator[Callable[[], Any]]:
        """Yield what may stand in for an argument. Nothing is worked out until it is called."""

        def argument(telling: int) -> Any:
            return self._told(telling).arguments[step.name][x.name]

        def with_field(kinds: Sequence[str], i: int, flaw: int | None) -> bytes:
            own, other = (self._groups.fields(kinds, argument(n)) for n in (0, 1))
            own[i] = other[i] if flaw is None else self._flaws(kinds[i], own[i])[flaw]
            return b"".join(own)

        def with_member(i: int) -> Any:
            return argument(0)._replace(**{argument(0)._fields[i]: argument(1)[i]})

        yield partial(argument, 1)
        if isinstance(x.form, Struct):
            yield lambda: None
            makers = (y for each in self._steps for y in each.outputs)
            if sum(y.name.partition(".")[0] == x.name.partition(".")[0] for y in makers) > 1:
                yield from (partial(lambda i: self._told(0).values(x.name)[i], i) for i in (-1, -2))
            nested = (i for i, y in enumerate(x.form.members) if isinstance(y, Struct))
            yield from (partial(with_member, i) for i in nested)
        elif not isinstance(x.form, Message):
            for flaw, i in itertools.product((*range(_FLAWS), None), range(len(x.form))):
                yield partial(with_field, x.form, i, flaw)

    def _judge(self, step: Step, inputs: Values, outputs: Values) -> str | None:
        memory, scalars = self._memory, drawn_scalars(inputs.get("context", 0), self._groups.r)

        def draw() -> int:
            require(scalar := next(scalars, 0))
            return scalar

        try:
            arguments = {x.name: memory.value(x, inputs[x.name]) for x in step.inputs}
            wanted = step.results(arguments, draw)
        except RefusedError:
            kept = {x.name: inputs[x.name] if x.role == "updated" else 0 for x in step.outputs}
            accepted, faults = False, [differs(x, [outputs[x]], [y]) for x, y in kept.items()]
        else:
            accepted = True
            faults = [memory.differs(x, outputs[x.name], wanted[x.name]) for x in step.outputs]
        if outputs[RETURNED] != accepted:
            return f"it returns {outputs[RETURNED]:#x}, not {accepted:d}"
        return next(filter(None, faults), None)

    def _work(self, cost: Cost) -> int:
        products = self._groups.r.bit_length() * (10 * cost.g1 + 25 * cost.g2 + 30 * cost.gt)
        pairings = self._pairing_work * (cost.pairings + (cost.pairings > 0)) // 2
        return self._setting.storage.work(products) + pairings + _HASH_WORK

    def _operation(self, step: Step, calls: int, *, varied: bool = True) -> Operation:
        """The callback works so many times."""

        def case(telling: _Telling, changed: Arguments, random: Random) -> Values:
            given = {**telling.arguments[step.name], **changed}
            values = {x.name: self._memory.stored(x, given[x.name]) for x in step.inputs}
            return values | {"context": fresh_context(random, calls)}

        def usual(telling: int, random: Random) -> Values:
            return case(self._told(telling), {}, random)

        def changed(name: str, value: Callable[[], Any], random: Random) -> Values:
            return case(self._told(0), {name: value()}, random)

        each = (
            [partial(changed, x.name, y) for y in self._replacements(step, x)]
            for x in reversed(step.inputs)
        )
        by_turns = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*each)))
        corners: list[Callable[[Random], Values]] = [
            partial(usual, 0),
            *(by_turns if varied else ()),
        ]
        # Where only two cases are run, they differ in their secrets, or else in their verdicts.
        corners.insert(1 if step.essential or step.draws else 2, partial(usual, 1))
        operands: list[Operand] = [y for x in step.parameters for y in self._memory.operands(x)]
        operands += [RANDOM_OPERANDS[0], FRESH_CONTEXT] * (step.draws > 0)
        work = (
            self._work(step.cost)
            if calls == step.draws
            else self._work(Cost(g2=step.refuses_early))
        )
        operation = drawn_operation(
            step.name,
            operands,
            partial(self._judge, step),
            corners,
            lambda random: case(self._tell(random), {}, random),
            work,
            "power",
            lambda random: random,
        )
        essential = step.essential and varied and work <= LONGEST_ESSENTIAL_RUN
        return replace(operation, essential=essential, may_refuse=step.refuses_early)

    def _without_randomness(self, step: Step) -> Iterator[Operation]:
        failing = [self._operation(step, calls, varied=False) for calls in range(step.draws)]
        yield from failing
        for x in failing[:1]:
            yield replace(x, operands=(*x.operands[:-2], Length("random", 0), FRESH_CONTEXT))

    def usual_calls(self) -> Iterator[Operation]:
        return (self._operation(x, x.draws) for x in self._functions)

    def operations(self) -> Iterator[Operation]:
        yield from self.usual_calls()
        for step in self._functions:
            yield from self._without_randomness(step)
