"""The parameters of the schemes' functions, and how a reference's values lie in their memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from limbsmith.maths.protocol.scheme import (
    DIGEST_BYTES,
    FINGERPRINT,
    G1,
    G2,
    GT,
    SCALAR,
    groups_of,
)
from limbsmith.verify.judges import differs
from limbsmith.verify.operation import Buffer, Length, Operand, byte_string
from limbsmith.verify.protocol.setting import Setting
from limbsmith.verify.protocol.sha import USUAL_MESSAGE

Fields = tuple[str, ...]  # of an encoding


@dataclass(frozen=True)
class Struct:
    """`make` is the reference's tuple, which has the same members in the same order."""

    make: Callable[..., Any]
    members: tuple["Struct | str", ...]


def bound(make: Callable[..., Any], *members: str) -> Struct:
    """Return a struct that ends in a fingerprint."""
    return Struct(make, (*members, FINGERPRINT))


@dataclass(frozen=True)
class Message:
    """Any bytes, and then their number."""

    size: int = USUAL_MESSAGE


FLAG = "flag"  # the one field of a `bool *`
KEY: Fields = (FINGERPRINT,)  # a derived key is as long


@dataclass(frozen=True)
class Parameter:
    name: str
    form: Fields | Struct | Message
    role: Literal["read", "written", "updated"] = "read"
    alias_class: str = ""


def written(name: str, form: Fields | Struct, alias_class: str = "") -> Parameter:
    return Parameter(name, form, "written", alias_class)


def updated(name: str, form: Struct) -> Parameter:
    """A struct that a refusal leaves as it was."""
    return Parameter(name, form, "updated")


class Memory:
    """No struct has padding: each member is made of limbs, or is a fingerprint."""

    def __init__(self, setting: Setting) -> None:
        assert setting.manifest.scalar_field
        self._fr, self._gt = setting.manifest.scalar_field, setting.target_group
        self._points = dict(zip((G1, G2), setting.points, strict=True))
        self._groups, element = groups_of(setting.curve), setting.storage.size
        self._word = self._fr.word_bits // 8
        self._sizes = {G1: 3 * element, G2: 6 * element, GT: 12 * element}
        self._sizes |= {SCALAR: self._fr.limbs * self._word, FINGERPRINT: DIGEST_BYTES}

    def _size(self, member: Struct | str) -> int:
        if isinstance(member, Struct):
            return sum(map(self._size, member.members))
        return self._sizes[member]

    def _length(self, form: Fields | Message) -> int:
        if isinstance(form, Message):
            return form.size
        return 1 if form == (FLAG,) else self._groups.size(form)

    def operands(self, x: Parameter) -> Iterator[Operand]:
        if isinstance(x.form, Struct):
            size = self._size(x.form)
            below = None if x.role == "written" else 1 << 8 * size
            yield Buffer(x.name, size, below, x.role != "read", self._word, shrinks=False)
            return
        string = byte_string(x.name, self._length(x.form), written=x.role == "written")
        yield replace(string, alias_class=x.alias_class, shrinks=False)
        if isinstance(x.form, Message):
            yield Length(f"{x.name}_len", x.form.size)

    def _places(self, form: Struct) -> Iterator[tuple[Struct | str, int]]:
        """Yield each member, and the bit at which it starts."""
        for i, member in enumerate(form.members):
            yield member, 8 * sum(map(self._size, form.members[:i]))

    def _split(self, form: Struct, stored: int) -> Sequence[int]:
        return [(stored >> at) % (1 << 8 * self._size(x)) for x, at in self._places(form)]

    def _stored(self, member: Struct | str, value: Any) -> int:
        if isinstance(member, Struct):
            parts = zip(self._places(member), value, strict=True)
            return sum(self._stored(x, part) << at for (x, at), part in parts)
        if member in self._points:
            return self._points[member].stored(value)
        if member == FINGERPRINT:
            return int.from_bytes(value, "little")
        return self._gt.stored(value) if member == GT else self._fr.stored(value)

    def _value(self, member: Struct | str, stored: int) -> Any:
        if isinstance(member, Struct):
            return member.make(*map(self._value, member.members, self._split(member, stored)))
        if member in self._points:
            return self._points[member].read(stored)
        if member == FINGERPRINT:
            return stored.to_bytes(DIGEST_BYTES, "little")
        if member == GT:
            return self._gt.read(stored)
        return stored * pow(self._fr.factor, -1, self._fr.p) % self._fr.p

    def _differs(self, name: str, member: Struct | str, stored: int, wanted: Any) -> str | None:
        if isinstance(member, Struct):
            names = (f"{name}.{x}" for x in wanted._fields)
            faults = map(self._differs, names, member.members, self._split(member, stored), wanted)
            return next(filter(None, faults), None)
        if member in self._points:
            fault = self._points[member].differs(stored, wanted)
            return fault and f"in {name}, {fault}"
        return differs(name, [stored], [self._stored(member, wanted)])

    def stored(self, x: Parameter, value: Any) -> int:
        """None is a struct that was refused."""
        if isinstance(x.form, Struct):
            return 0 if value is None else self._stored(x.form, value)
        return value if isinstance(value, bool) else int.from_bytes(value)

    def value(self, x: Parameter, stored: int) -> Any:
        if isinstance(x.form, Struct):
            return self._value(x.form, stored)
        return stored.to_bytes(self._length(x.form))

    def differs(self, x: Parameter, stored: int, wanted: Any) -> str | None:
        if isinstance(x.form, Struct):
            return self._differs(x.name, x.form, stored, wanted)
        return differs(x.name, [stored], [self.stored(x, wanted)])
