"""Every case in the tables where other code is faster or smaller."""

from collections.abc import Iterator, Mapping

from page import Cells, number
from rows import EXCHANGE, RAM, ROM, Cycles, Latency, Row, Throughput

_KINDS: Mapping[type[Row], str] = {Latency: " in a chain", Throughput: " when independent"}
_WORSE = {"cycles": "is slower", "flash": "takes more flash", "stack": "takes more stack"}


def ratios(row: Row, cells: Cells) -> dict[str, float]:
    """Return our time over each peer's."""
    if isinstance(row, Cycles):
        return {row.peer.name: number(cells["cycles"]) / row.peer.cycles} if row.peer else {}
    return {c.removeprefix("÷ "): number(x) for c, x in cells.items() if c.startswith("÷ ")}


def losses(results: Mapping[Row, Cells]) -> Iterator[str]:
    """The figures stay in the tables. A ratio that prints as 1.00 is a tie."""
    for row, cells in results.items():
        if isinstance(row, Cycles) and row.peer:
            peers = [row.peer.name]
            ways = [_WORSE[x] for x, n in row.peer.figures.items() if number(cells[x]) > n]
        else:
            peers = [peer for peer, ratio in ratios(row, cells).items() if ratio > 1]
            ways = [_WORSE["cycles"]]
        if peers and ways:
            where = f"`{row.target}`" + f", `{row.profile}`" * (row.profile != "fast")
            operation = "a whole exchange" if row.operation == EXCHANGE else f"`{row.operation}`"
            if row.operation in (RAM, ROM):
                operation, ways = "the hardened code", [f"takes more {row.operation}"]
            what = f"{operation} for `{row.id}`{_KINDS.get(type(row), '')}"
            yield f"- {where}: {what} {_joined(ways)} than {_joined(peers)}."


def _joined(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
