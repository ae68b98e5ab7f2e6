"""Makes one folder's call in another folder too, and compares the results as byte encodings.

The call is an Operation of `check`, whatever its family. The header's types say how each operand
passes from folder to folder: a type that the tables here do not name is a row of field elements.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from limbsmith.diff.encoding import saturated
from limbsmith.diff.findings import Kind
from limbsmith.diff.galois.folders import stored_form
from limbsmith.diff.galois.library import GfTranslation
from limbsmith.diff.generated.folder_pair import Side
from limbsmith.diff.generated.translation import Translation
from limbsmith.diff.reporting.report import Problem, Value
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.verify.calls import Aliasing, Fault, Layout, aliasings
from limbsmith.verify.gf.storage import Form
from limbsmith.verify.operation import RETURNED, Buffer, Operand, Operation, Scalar, Values
from limbsmith.verify.rig import Rig
from limbsmith.verify.shrink import shrink

_PLAIN_TYPES = re.compile(r"u?int\d+_t|void")  # the same bytes in every folder
_OF_SECOND_FIELD = ("fr", "fr_wide", "gfv")
_SCRATCH_TYPES = ("pairing_scratch",)  # what is left there means nothing
_PRIVATE_TYPES = ("g2_prepared",)  # only the folder that made one can read it
_OF_LIMBS = re.compile(r"f[pr]_(less$|wide_)|gfv_")  # these speak of stored numbers, or of lanes

_KINDS: dict[str, Kind] = {x: x for x in ("crash", "hang", "register", "memory", "stack")}
_MOST_LISTED = 24
_SHRINK_WORK, _MOST_SHRINKS = 1_000_000, 300


_Translation = Translation | GfTranslation


class Built(NamedTuple):
    side: Side
    rig: Rig


class _Row(NamedTuple):
    """How the elements of an operand go to the guest, come back, and are shown."""

    p: int
    forth: _Translation
    back: _Translation
    alignment: int  # in the guest


class _Wrong(NamedTuple):
    culprit: Built
    fault: Fault
    outputs: tuple[Values, ...] = ()  # the other folder's and its own, in the home's form


def _row(type: str, home: Side, guest: Side) -> _Row:
    fields = [x.manifest.fields[type in _OF_SECOND_FIELD] for x in (home, guest)]
    if isinstance(ours := fields[0], GaloisField) and isinstance(theirs := fields[1], GaloisField):
        forms = stored_form(ours), stored_form(theirs)
        forth, back = (GfTranslation(ours.terms, *x) for x in (forms, forms[::-1]))
        return _Row(ours.p, forth, back, Form(theirs).alignment)
    one, other = (saturated(x.p, x.word_bits, x.limbs, x.factor) for x in fields)
    p = one.numbers.stop
    return _Row(p, Translation(p, one, other), Translation(p, other, one), other.word_bytes)


def _moved(translation: _Translation, value: int, buffer: Buffer) -> int:
    row = value.to_bytes(buffer.size * buffer.count, "little")
    return int.from_bytes(translation(row), "little")


class PairedCall:
    """`home` draws the cases. Its Python judge is asked only where the two results differ."""

    def __init__(self, operation: Operation, home: Built, guest: Built) -> None:
        self.operation, self._home, self._guest = operation, home, guest
        prototype = home.side.prototypes[operation.name]
        pairs = zip(operation.operands, prototype.types, strict=True)
        self._types = types = {x.name: type for x, type in pairs if isinstance(x, Buffer)}
        stored = {x: type for x, type in types.items() if not _PLAIN_TYPES.fullmatch(type)}
        self._rows = {x: _row(type, home.side, guest.side) for x, type in stored.items()}
        lanes = home.side.manifest.lanes_field, guest.side.manifest.lanes_field
        of_lanes = "gfv" in types.values()
        same_rows = all(x.forth.is_identity for x in self._rows.values())
        self._same_form = lanes[0] == lanes[1] if of_lanes else same_rows
        # Whether the operands mean nothing to the guest, so that Python alone judges the home.
        self.alone = any(x in _PRIVATE_TYPES for x in types.values()) or (
            not self._same_form and bool(_OF_LIMBS.match(operation.name))
        )
        self._own = replace(operation, judge=lambda *_: None, stack_limit=None)
        self._guests = replace(self._own, operands=tuple(map(self._for_guest, operation.operands)))
        self._buffers = {x.name: x for x in operation.operands if isinstance(x, Buffer)}
        self._guest_buffers = {x.name: x for x in self._guests.operands if isinstance(x, Buffer)}
        self._results = [RETURNED] * (prototype.returns == "bool") + [
            x for x, y in self._buffers.items() if y.written and types[x] not in _SCRATCH_TYPES
        ]
        self.aliasings = aliasings(operation)[1:]

    def _for_guest(self, operand: Operand) -> Operand:
        if isinstance(operand, Scalar):
            return replace(operand, defined_bits=32)  # enough for every calling convention
        if not isinstance(operand, Buffer) or not (row := self._rows.get(operand.name)):
            return operand
        old, new = row.forth.source.size, row.forth.target.size
        if (type := self._types[operand.name]) in _SCRATCH_TYPES:
            both = self._home, self._guest
            old, new = (x.rig.type_bytes(f"{x.side.manifest.name}_{type}") for x in both)
        count = -(-operand.size * operand.count * new // (old * row.forth.target.size))
        return replace(operand, size=row.forth.target.size, count=count, alignment=row.alignment)

    def problem(self, batch: Sequence[Values], aliasing: Aliasing) -> Problem | None:
        """Return the first difference, on smaller operands where those stay valid."""
        if not (found := next(self._faults(batch, aliasing), None)):
            return None
        values, wrong = found

        def fails(candidate: Values) -> bool:
            nonlocal values, wrong
            again = next(self._faults([candidate], aliasing), None)
            if not again or (again[1].culprit, again[1].fault.kind) != (wrong.culprit, "result"):
                return False
            values, wrong = again
            return True

        if wrong.fault.kind == "result":
            tries = min(_MOST_SHRINKS, _SHRINK_WORK // self.operation.work)
            shrink(self.operation, values, fails, tries)
        return self._shown(values, aliasing, wrong)

    def _faults(
        self, batch: Sequence[Values], aliasing: Aliasing
    ) -> Iterator[tuple[Values, _Wrong]]:
        home, guest = self._home, self._guest
        layout = Layout(self._own, aliasing, home.rig.word_bits)
        batch = [layout.settle(x) for x in batch]
        if self.alone:
            for values, own in zip(batch, _run(home, layout, batch), strict=False):
                if isinstance(own, Fault):
                    yield values, _Wrong(home, own)
                elif message := self.operation.judge(values, own):
                    yield values, _Wrong(home, Fault("result", message))
            return
        given = [self._to_guest(x) for x in batch]
        batch = [self._to_home(x) for x in given]  # operands of any limbs are now reduced in both
        theirs = _run(guest, Layout(self._guests, aliasing, guest.rig.word_bits), given)
        for values, own, other in zip(batch, _run(home, layout, batch), theirs, strict=False):
            if wrong := self._compared(values, own, other):
                yield values, wrong

    def _to_guest(self, values: Values) -> Values:
        rows = ((x, row) for x, row in self._rows.items() if x in values)
        return {**values, **{x: _moved(y.forth, values[x], self._buffers[x]) for x, y in rows}}

    def _to_home(self, values: Values) -> Values:
        rows = ((x, row) for x, row in self._rows.items() if x in values)
        return {**values, **{x: _moved(y.back, values[x], self._guest_buffers[x]) for x, y in rows}}

    def _compared(
        self, values: Values, own: Values | Fault, theirs: Values | Fault
    ) -> _Wrong | None:
        home, guest = self._home, self._guest
        if isinstance(own, Fault):
            return _Wrong(home, own)
        if isinstance(theirs, Fault):
            return _Wrong(guest, theirs)
        other = {**own, **self._to_home({x: theirs[x] for x in self._results})}
        returned = self._to_guest({x: other[x] for x in self._results})
        if unreduced := [x for x in self._results if returned[x] != theirs[x]]:
            return _Wrong(guest, Fault("result", f"a member of {unreduced[0]} is out of range"))
        if not (differing := [x for x in self._results if own[x] != other[x]]):
            return None
        verdicts = [self.operation.judge(values, x) for x in (own, other)]
        if not any(verdicts) and all(x in self._rows for x in differing):
            return None  # two forms of one object, such as two scalings of a point
        blamed = 0 if verdicts[0] else 1
        culprit, rival = (home, guest)[blamed], (guest, home)[blamed]
        says = ("accepts both", "says that this one is wrong", "says that both are wrong")
        message = f"its result differs from that of {rival.side.path}, and Python "
        fault = Fault("result", message + says[sum(map(bool, verdicts))])
        return _Wrong(culprit, fault, (own, other) if blamed else (other, own))

    def _shown(self, values: Values, aliasing: Aliasing, wrong: _Wrong) -> Problem:
        operands = [_value(x.name, x.value) for x in self.operation.lengths]
        for name in self.operation.inputs:
            operands += self._members(name, values[name])[:_MOST_LISTED]
        members = (
            [y for x in self._results for y in self._members(x, z[x])] for z in wrong.outputs
        )
        results = zip(*members, strict=True)
        theirs, ours = next(((x, y) for x, y in results if x != y), (None, None))
        shared = "".join(f", when {y} and {x} are one object" for x, y in aliasing.items())
        return Problem(
            wrong.culprit.side.symbol(self.operation.name),
            _KINDS.get(wrong.fault.kind, "result"),
            wrong.fault.message.replace("\n", "\n  ") + shared,
            tuple(operands),
            expected=theirs and replace(theirs, name=f"the other's {theirs.name}"),
            actual=ours and replace(ours, name=f"its {ours.name}"),
        )

    def _members(self, name: str, value: int) -> list[Value]:
        """Return an operand as its encoding has it: elements as values, and bytes in order."""
        if not (buffer := self._buffers.get(name)):
            return [_value(name, value)]
        content = value.to_bytes(buffer.size * buffer.count, buffer.byte_order)
        if not (row := self._rows.get(name)):
            return [Value(name, f"0x{content.hex()}" if content else "0x0", (), content.hex())]
        form = row.forth.source
        over = 1 if self.alone else pow(form.factor, -1, row.p)
        numbers = [form.number(content[at:]) for at in range(0, len(content), form.size)]
        # A number that is out of range stands for no element, and is shown as it is stored.
        elements = [x * over % row.p if x < row.p else x for x in numbers]
        return [_value(f"{name}[{i}]" if numbers[1:] else name, x) for i, x in enumerate(elements)]


def _value(name: str, number: int) -> Value:
    return Value(name, hex(number), (), "")


def _run(built: Built, layout: Layout, batch: Sequence[Values]) -> list[Values | Fault]:
    calls = [layout.pack(x) for x in batch]
    return [
        layout.judge(values, call, outcome) or layout.outputs(outcome)
        for values, call, outcome in zip(
            batch, calls, built.rig.runner.run(layout, calls), strict=False
        )
    ]
