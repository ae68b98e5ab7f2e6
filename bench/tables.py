"""The performance page's tables, and the line that each row has in them."""

from page import Cells, Key, Table
from rows import (
    KEY_AGREEMENTS,
    RAM,
    ROM,
    SIDH_OPERATIONS,
    Action,
    Call,
    Cycles,
    Exchange,
    Form,
    Generation,
    Instructions,
    Methods,
    Paper,
    Polynomial,
    Protocol,
    Reductions,
    Row,
    Strategies,
    Throughput,
    Timed,
    Twin,
)

_PEER = "other code"
_SIZES = "cycles", "flash", "stack"

SETUP = Table("setup", ("what",), ("version",), text=("version",))
CURVES = Table("curves", ("curve", "function"), ("cycles", "÷ mcl", "÷ blst", "÷ gnark-crypto"))
PRODUCTS = Table(
    "products",
    ("prime", "timed as"),
    ("cycles", "÷ mcl", "÷ blst", "÷ GMP", "÷ fiat-crypto", "÷ s2n-bignum"),
)
TWINS = Table("twins", ("curve",), ("the twin's u", "bits of its p", "time ÷ the curve's"))
METHODS = Table(
    "methods",
    ("target",),
    ("projective", "affine", "20 at once", "product of 20", "fixed argument"),
)
EXCHANGES = Table("exchanges", ("prime", "function"), ("cycles", "÷ oqs-sys"))
REDUCTIONS = Table(
    "reductions", ("prime",), ("Montgomery", "unfused", "Barrett", "Barrett ÷ unfused")
)
STRATEGIES = Table(
    "strategies",
    ("prime",),
    ("points, optimal", "points, bounded", "bounded ÷ optimal", "naive ÷ optimal"),
)
ACTIONS = Table("actions", ("prime", "function"), ("cycles",))
POLYNOMIALS = Table("polynomials", ("field",), ("cycles", "÷ OpenSSL", "÷ NTL"))
FORMS = Table(
    "forms",
    ("curve", "target", "`--simd`", "method"),
    ("add", "multiply", "square or cube", "root", "pairing"),
)
ARM_ISOGENIES = Table(
    "arm-isogenies", ("target", "profile"), ("cycles", "instructions", "flash", "stack")
)
ARM_PAIRINGS = Table(
    "arm-pairings",
    ("target", "profile"),
    (*_SIZES, _PEER, *(f"its {x}" for x in _SIZES)),
    text=(_PEER,),
)
ARM_AGREEMENTS = Table(
    "arm-agreements", ("target", "curve", "profile"), (*_SIZES, _PEER, "its cycles"), text=(_PEER,)
)
ARM_KERNELS = Table(
    "arm-kernels", ("target", "prime", "kernel"), (*_SIZES, _PEER, "its cycles"), text=(_PEER,)
)
_BESIDE_THE_PAPER = "the paper", "`small`", "÷ the paper", "`fast`"
PAPER_PROTOCOLS = Table(
    "paper-protocols",
    ("curve", "function"),
    ("the paper", "`fast`", "÷ the paper", "`small`", "the paper's sum, of ours"),
)
INSTRUCTIONS = Table("instructions", ("id", "function"), ("armv7-a", "cortex-m4"))
GENERATION = Table("generation", ("curve", "target"), ("kernels proved", "seconds"))


def place(row: Row) -> tuple[Table, Key]:
    target, id, operation = (f"`{x}`" for x in (row.target, row.id, row.operation))
    match row:
        case Call():
            return CURVES, (id, operation)
        case Exchange():
            return EXCHANGES, (id, operation if row.operation in SIDH_OPERATIONS else "all four")
        case Reductions():
            return REDUCTIONS, (id,)
        case Strategies():
            return STRATEGIES, (id,)
        case Action():
            return ACTIONS, (id, operation)
        case Polynomial():
            return POLYNOMIALS, (id,)
        case Form():
            method = "comb" if row.multiplication == "comb" else "constant time"
            return FORMS, (id, target, row.simd, method)
        case Timed():
            return PRODUCTS, (id, "independent" if isinstance(row, Throughput) else "chain")
        case Twin():
            return TWINS, (id,)
        case Methods():
            return METHODS, (target,)
        case Cycles(operation="pairing"):
            return ARM_PAIRINGS, (target, f"`{row.profile}`")
        case Cycles() if row.operation in SIDH_OPERATIONS:
            return ARM_ISOGENIES, (target, f"`{row.profile}`")
        case Cycles() if row.operation in KEY_AGREEMENTS:
            return ARM_AGREEMENTS, (target, id, f"`{row.profile}`")
        case Cycles():
            return ARM_KERNELS, (target, id, operation)
        case Protocol():
            return PAPER_PROTOCOLS, (id, operation)
        case Paper():
            figure = f"bytes of {row.operation}" if row.operation in (RAM, ROM) else operation
            table = Table(f"paper-{row.target}", ("curve", "figure"), _BESIDE_THE_PAPER)
            return table, (id, figure)
        case Instructions():
            return INSTRUCTIONS, (id, operation)
        case Generation():
            return GENERATION, (id, target)
    raise TypeError(row)


def quoted_cells(row: Row) -> Cells:
    """A peer stands once, beside the default profile."""
    if not isinstance(row, Cycles) or not row.peer or row.profile != "fast":
        return {}
    return {_PEER: row.peer.name, **{f"its {x}": f"{n:,}" for x, n in row.peer.figures.items()}}
