"""A layer of the runtime: its hand-written files, its constants and its part of the header."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from limbsmith.emit.layers.prefix import with_prefix
from limbsmith.emit.text import element_text, render
from limbsmith.maths.field import Field, digits
from limbsmith.maths.known_answers import Checksum
from limbsmith.resources import RUNTIME
from limbsmith.version import VERSION

_WIDTH = 84  # of a row of numbers, before it is indented


@dataclass(frozen=True)
class Macro:
    name: str
    value: int | str
    remark: str = ""  # without one, it belongs with the item before it
    overridable: bool = False  # by the compiler's -D


@dataclass(frozen=True)
class Element:
    """A member of Fp in an initialiser. It is written in stored form."""

    value: int


Initialiser = int | Element | Sequence["Initialiser"]


@dataclass(frozen=True)
class Constant:
    type: str
    name: str
    value: Initialiser
    remark: str = ""
    dimensions: str = ""  # such as "[3][5]"
    public: bool = False  # the public header declares it

    @property
    def unit(self) -> str:
        """What it is made of. Any other type is a struct of limbs."""
        return {"int8_t": "bytes", "int16_t": "halves"}.get(self.type.removeprefix("u"), "limbs")


Items = list[Macro | Constant]  # of a file of constants, in order


@dataclass(frozen=True)
class Layer:
    declarations: str
    code: Mapping[str, str]  # the text of each file, by its name
    constants: Mapping[str, str]  # the same, for the files that `prove` holds to the spec

    def named(self, name: str, **meanings: str) -> "Layer":
        """Return the layer with the folder's names in place of the stand-ins."""

        def rename(text: str) -> str:
            return with_prefix(text, name, **meanings)

        return Layer(
            rename(self.declarations),
            {rename(file): rename(text) for file, text in self.code.items()},
            {rename(file): rename(text) for file, text in self.constants.items()},
        )


def joined(layers: Sequence[Layer]) -> Layer:
    return Layer(
        "\n".join(layer.declarations for layer in layers if layer.declarations),
        {file: text for layer in layers for file, text in layer.code.items()},
        {file: text for layer in layers for file, text in layer.constants.items()},
    )


def read_runtime(folder: str, file: str) -> str:
    return (RUNTIME / folder / file).read_text(encoding="utf-8")


def copied(folder: str, files: Iterable[str]) -> dict[str, str]:
    banner = render("c/banner.j2", version=VERSION)
    return {file: f"{banner}\n{read_runtime(folder, file)}" for file in files}


def constant_files(
    stem: str, subject: str, field: Field | None, items: Sequence[Macro | Constant]
) -> dict[str, str]:
    """Return STEM_constants.h and .c. Only a prime `field` gives them Elements and a checksum."""
    values: dict[str, object]
    values = {"version": VERSION, "stem": stem, "subject": subject, "items": items}
    values |= _self_test(items, field) if field else {}
    definitions = [(x, _initialiser(x.value, field)) for x in items if isinstance(x, Constant)]
    return {
        f"{stem}_constants.{x}": render(
            f"c/layer_constants.{x}.j2", definitions=definitions, **values
        )
        for x in ("hc" if field or definitions else "h")
    }


def _self_test(items: Sequence[Macro | Constant], field: Field) -> dict[str, object]:
    """Return the checksum that runtime/field/lib_checksum.h must find, and what it reads."""
    checksum, reads = Checksum(field), []
    for item in items:
        if isinstance(item, Constant):
            reads.append(f"{item.unit}({item.name})")
            for number in _numbers(item.value, field):
                bits = {"bytes": 8, "halves": 16}.get(item.unit, field.word_bits)
                checksum.words(digits(number % (1 << bits), 32, -(-bits // 32)))
        elif isinstance(item.value, int) and not item.overridable:
            reads.append(f"number({item.name})")
            checksum.words(digits(item.value, 32, 1))
    return {"reads": reads, "checksum": checksum.value}


def _numbers(value: Initialiser, field: Field) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, Element):
        yield from digits(field.stored(value.value), field.word_bits, field.limbs)
    else:
        for part in value:
            yield from _numbers(part, field)


def _initialiser(value: Initialiser, field: Field | None) -> str:
    if isinstance(value, int):
        return str(value) if abs(value) < 1 << 16 else hex(value)
    if isinstance(value, Element):
        assert field
        return element_text(field.stored(value.value), field)
    parts = [_initialiser(x, field) for x in value]
    if all(isinstance(x, int) for x in value):
        parts = textwrap.wrap(", ".join(parts), _WIDTH)
        return "{\n" + textwrap.indent("\n".join(parts), "    ") + ",\n}"
    return "{\n" + textwrap.indent("".join(f"{part},\n" for part in parts), "    ") + "}"
