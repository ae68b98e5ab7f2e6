"""Finds the figure of each kind of row."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from random import Random

from contestants import PEERS
from libraries import address_of
from race import Contestant, race
from rows import GENERIC, Cycles, Instructions, Row, Throughput, Timed, generic_prime

from limbsmith.api import generate
from limbsmith.emit.manifest import Manifest
from limbsmith.errors import CheckError, MissingToolError
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.verify.arm.machine import Machine, Result
from limbsmith.verify.objects import Objects, compile_files, compiler_flags
from limbsmith.verify.rig import runs_natively
from limbsmith.verify.toolchain import HOST, emulated_platform
from limbsmith.version import VERSION


@dataclass(frozen=True)
class Figure:
    quantity: str
    value: float
    detail: str


class Workbench:
    """Generates and builds each field once. `versions` gathers what took part."""

    def __init__(self, scratch: Path, seconds: float) -> None:
        self._scratch, self._seconds = scratch, seconds
        self._built: dict[tuple[str, str], tuple[Manifest, Objects]] = {}
        self.versions = {"limbsmith": VERSION}

    def measure(self, row: Row) -> Figure:
        match row:
            case Timed():
                return self._timed(row)
            case Cycles():
                manifest, result = self._emulate(row.target, row)
                assert result.cycles
                peer = f"best peer {row.best_peer:,}; " if row.best_peer else ""
                detail = f"{peer}{result.instructions:,} instructions; stack {result.stack_bytes}"
                return Figure(f"cycles, {manifest.target.emulator} model", result.cycles, detail)
            case Instructions():
                ours, theirs = (
                    self._emulate(x, row)[1].instructions for x in (row.target, row.over)
                )
                return Figure(
                    f"instructions ÷ {row.over}'s", ours / theirs, f"{ours:,} against {theirs:,}"
                )
        raise TypeError(row)

    def _kernels(self, target: str, prime: str) -> tuple[Manifest, Objects]:
        if (target, prime) not in self._built:
            folder = self._scratch / f"{prime}-{target}"
            id, p = (None, generic_prime(GENERIC[prime])) if prime in GENERIC else (prime, None)
            manifest = generate(id, prime=p, name="x", target=target, output=folder).manifest
            platform = emulated_platform(manifest.target) if manifest.target.emulator else HOST
            sources = [folder / x for x in manifest.sources if "_kernels." in x]
            objects = compile_files(
                sources, platform, compiler_flags(platform, "fast"), folder / "built"
            )
            self._built[target, prime] = manifest, objects
        return self._built[target, prime]

    def _timed(self, row: Timed) -> Figure:
        manifest, objects = self._kernels(row.target, row.prime)
        if not runs_natively(manifest.target):
            raise MissingToolError(f"this CPU cannot run {row.target} code")
        field, library = manifest.field, ctypes.CDLL(str(objects.link_library()))
        address, form = (
            address_of(library, f"x_{row.kernel}"),
            "plain form" * (not field.montgomery),
        )
        contestants = [Contestant("limbsmith", VERSION, address, field.factor, variant=form)]
        absent = []
        for peer in row.peers:
            try:
                contestants += PEERS[peer](field, self._scratch)
            except MissingToolError:
                if peer == row.peers[0]:
                    raise
                absent.append(f"; {peer} is not available")
        self.versions |= {c.name: c.version for c in contestants}
        independent = isinstance(row, Throughput)
        times = race(library, field, contestants, self._seconds, independent=independent)
        fastest = times.fastest()
        ns = {name: times.nanoseconds[c] for name, c in fastest.items()}
        cycles = ", ".join(
            f"{name} {ns[name] * times.gigahertz:.1f}{f' ({c.variant})' if c.variant else ''}"
            for name, c in fastest.items()
        )
        return Figure(
            f"{'time for independent products' if independent else 'latency'} ÷ {row.peers[0]}'s",
            ns["limbsmith"] / ns[row.peers[0]],
            f"cycles at {times.gigahertz:.2f} GHz: {cycles}{''.join(absent)}",
        )

    def _emulate(self, target: str, row: Row) -> tuple[Manifest, Result]:
        manifest, objects = self._kernels(target, row.prime)
        contract, random = field_contracts(manifest.field)[row.kernel], Random(0)
        inputs = {
            x.name: random.randrange(x.requires.below) for x in contract.parameters if x.requires
        }
        buffers = [
            inputs.get(x.name, 0).to_bytes(4 * x.limbs, "little") for x in contract.parameters
        ]
        result = Machine(objects.link_image(), manifest.target.emulator).call(
            f"x_{row.kernel}", *buffers
        )
        right = contract.outputs[0].accepts(int.from_bytes(result.buffers[0], "little"), inputs)
        if result.clobbered or not right:
            raise CheckError(
                f"{row.kernel} for {row.prime} on {target} is wrong. Run `limbsmith check`."
            )
        return manifest, result
