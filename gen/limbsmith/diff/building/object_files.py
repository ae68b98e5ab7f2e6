"""Reads the symbols of object files and static libraries, and makes a local symbol global."""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from limbsmith.errors import InputError

_LOCAL, _GLOBAL, _WEAK = range(3)
_NO_TYPE, _DATA, _FUNCTION = range(3)
_SECTION, _FILE = 3, 4
_ARCHIVE, _THIN_ARCHIVE, _MEMBER_HEADER_BYTES = b"!<arch>\n", b"!<thin>\n", 60
# pyelftools takes a hundred times as long for each symbol, and a library has tens of thousands.
_ENTRIES = {
    32: (struct.Struct("<IIIBBH"), ("name", "value", "size", "info", "other", "section")),
    64: (struct.Struct("<IBBHQQ"), ("name", "info", "other", "section", "value", "size")),
}


class Symbol(NamedTuple):
    name: str
    value: int
    size: int
    binding: int
    type: int
    section: int  # 0: it is not defined here

    @property
    def is_data(self) -> bool:
        return self.type == _DATA


@dataclass(frozen=True)
class ObjectFile:
    origin: str  # for messages: the user's file, or as in "libfield.a(mul.o)"
    content: bytes

    @cached_property
    def elf(self) -> Any:
        if not self.content.startswith(b"\x7fELF"):
            bitcode = self.content.startswith(b"BC\xc0\xde")
            advice = "Build it without -flto." if bitcode else "Give its source, or an ELF build."
            raise InputError(f"{self.origin} is not an ELF object file.\n  {advice}")
        try:
            return ELFFile(io.BytesIO(self.content))
        except (ELFError, ValueError, OverflowError) as error:
            raise InputError(f"{self.origin} is damaged: {error}.") from error

    @cached_property
    def _table(self) -> int | None:
        indices = reversed(range(self.elf.num_sections()))  # it is among the last
        return next((i for i in indices if self._header(i)["sh_type"] == "SHT_SYMTAB"), None)

    def _header(self, index: int) -> Any:
        return self.elf._get_section_header(index)

    def _data(self, index: int) -> bytes:
        header = self._header(index)
        return self.content[header["sh_offset"] : header["sh_offset"] + header["sh_size"]]

    @cached_property
    def symbols(self) -> list[Symbol]:
        try:
            return list(self._read_symbols())
        except (ELFError, ValueError, TypeError, OverflowError, struct.error) as error:
            raise InputError(f"{self.origin} is damaged: its symbols cannot be read.") from error

    def _read_symbols(self) -> Iterator[Symbol]:
        if self._table is None:
            return
        entry, fields = _ENTRIES[self.elf.elfclass]
        names = self._data(self._header(self._table)["sh_link"])
        for values in entry.iter_unpack(self._data(self._table)):
            x = dict(zip(fields, values, strict=True))
            name = names[x["name"] : names.index(0, x["name"])].decode(errors="replace")
            binding, kind = divmod(x["info"], 16)
            if name and kind not in (_SECTION, _FILE):
                yield Symbol(name, x["value"], x["size"], binding, kind, x["section"])

    @cached_property
    def exported(self) -> dict[str, Symbol]:
        return {x.name: x for x in self.symbols if x.section and x.binding != _LOCAL}

    @cached_property
    def local(self) -> dict[str, Symbol]:
        return {x.name: x for x in self.symbols if x.section and x.binding == _LOCAL}

    @cached_property
    def needed(self) -> list[str]:
        return [x.name for x in self.symbols if not x.section and x.binding != _WEAK]

    def is_thumb(self, symbol: Symbol) -> bool:
        """Go by ARM's mapping symbols, since a label without `.type` does not say."""
        marks = [
            (x.value, x.name[:2])
            for x in self.symbols
            if x.section == symbol.section and x.name[:2] in ("$a", "$t", "$d")
        ]
        return max((x for x in marks if x[0] <= symbol.value), default=(0, ""))[1] == "$t"

    def exporting(self, name: str) -> "ObjectFile":
        """Return this object with a global twin of a local symbol.

        Local symbols must come first, so the twin is added to a copy of the table at the end of
        the file. Every index stays as it was.
        """
        assert self._table is not None
        symbol, strings = self.local[name], self._header(self._table)["sh_link"]
        entry, fields = _ENTRIES[self.elf.elfclass]
        values = symbol._asdict() | {
            "name": len(self._data(strings)),
            "info": 16 * _GLOBAL + symbol.type,
            "other": 0,
        }
        additions = {
            self._table: entry.pack(*(values[x] for x in fields)),
            strings: name.encode() + b"\0",
        }
        content = bytearray(self.content)
        for index, addition in additions.items():
            content += bytes(-len(content) % 8)
            header, data = self._header(index), self._data(index) + addition
            header["sh_offset"], header["sh_size"] = len(content), len(data)
            at, built = self.elf._section_offset(index), self.elf.structs.Elf_Shdr.build(header)
            content[at : at + len(built)] = built
            content += data
        return replace(self, content=bytes(content))


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def library_members(path: Path) -> list[ObjectFile]:
    content = read_file(path)
    if not content.startswith((_ARCHIVE, _THIN_ARCHIVE)):
        raise InputError(f"{path} is not a static library.")
    try:
        return [ObjectFile(f"{path}({name})", data) for name, data in _members(path, content)]
    except ValueError as error:
        raise InputError(f"{path} is damaged: its members cannot be read.") from error


def _members(path: Path, content: bytes) -> Iterator[tuple[str, bytes]]:
    at, long_names = len(_ARCHIVE), b""
    while at < len(content):
        header, at = content[at : at + _MEMBER_HEADER_BYTES], at + _MEMBER_HEADER_BYTES
        name, size = header[:16].rstrip(), int(header[48:58])
        is_index = name in (b"/", b"//", b"/SYM64/")
        stored = size if is_index or content.startswith(_ARCHIVE) else 0
        if not 0 <= stored <= len(content) - at:
            raise ValueError(size)
        data, at = content[at : at + stored], at + stored + stored % 2
        if name == b"//":
            long_names = data
        elif name.startswith(b"#1/"):  # BSD's: the name comes before the data
            name, data = data[: int(name[3:])].rstrip(b"\0"), data[int(name[3:]) :]
        elif name.startswith(b"/") and not is_index:
            name = long_names[int(name[1:]) :].partition(b"\n")[0]
        if not is_index and not name.startswith(b"__.SYMDEF") and not name.endswith(b".rmeta/"):
            text = name.removesuffix(b"/").decode(errors="replace")
            yield text, data if stored == size else read_file(path.parent / text)
