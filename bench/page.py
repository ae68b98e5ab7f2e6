"""A Markdown page with marked blocks, whose tables can be read back as well as written."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from limbsmith.errors import InputError

Key = tuple[str, ...]
Cells = Mapping[str, str]  # by column; an empty cell is absent


@dataclass(frozen=True)
class Table:
    name: str  # in its markers
    keys: tuple[str, ...]  # the columns that tell its lines apart
    columns: tuple[str, ...]
    text: tuple[str, ...] = ()  # those of `columns` that hold no numbers


def table_line(cells: Iterable[str]) -> str:
    return "|" + "".join(f" {x} |" if x else " |" for x in cells)


def number(cell: str) -> float:
    return float(cell.replace(",", ""))


class Page:
    def __init__(self, text: str) -> None:
        self.text = text

    def read(self, table: Table) -> dict[Key, Cells]:
        """Cells are found by their headings, so the table may have had other columns."""
        lines = [
            [cell.strip() for cell in line.split("|")[1:-1]]
            for line in self._block(table.name)[1].splitlines()
            if line.startswith("|")
        ]
        found = [dict(zip(lines[0], line, strict=False)) for line in lines[2:]]
        return {
            tuple(x.get(key, "") for key in table.keys): {
                c: x[c] for c in table.columns if x.get(c)
            }
            for x in found
        }

    def write(self, table: Table, lines: Mapping[Key, Cells]) -> None:
        rule = ["---"] * len(table.keys) + [
            "---" if c in table.text else "--:" for c in table.columns
        ]
        body = ((*key, *(cells.get(c, "") for c in table.columns)) for key, cells in lines.items())
        heading = table_line((*table.keys, *table.columns))
        self.replace(table.name, [heading, f"|{'|'.join(rule)}|", *map(table_line, body)])

    def replace(self, name: str, lines: Iterable[str]) -> None:
        # Without the blank lines, some renderers join the markers to the table.
        start, end = self._block(name).span(1)
        self.text = "\n".join([self.text[:start], *lines, "", self.text[end:]])

    def _block(self, name: str) -> re.Match[str]:
        first, last = f"<!-- bench: {name} -->", "<!-- end -->"
        if found := re.search(f"{first}\n((?:(?!<!--).)*){last}", self.text, re.DOTALL):
            return found
        raise InputError(f"The performance page lacks {first}, or the {last} after it.")
