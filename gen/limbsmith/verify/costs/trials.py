"""Sizes and times the variants of a folder, in scratch folders."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from limbsmith.contest.kernel_set import KernelSet
from limbsmith.emit.choices import Choices
from limbsmith.emit.folder import Folder
from limbsmith.emit.manifest import sha256
from limbsmith.emit.pruning.items import bare_lines
from limbsmith.emit.request import Request
from limbsmith.errors import InputError
from limbsmith.verify.bench.variants import emulated_effort
from limbsmith.verify.building.compiler import Compiler
from limbsmith.verify.building.objects import compile_folder
from limbsmith.verify.building.toolchain import BuildError, emulated_platform
from limbsmith.verify.costs.footprint import chosen_functions, costs_of
from limbsmith.verify.reports import CostReport


@dataclass(frozen=True)
class Trial:
    request: Request  # with the choices in its tailoring
    choices: Choices
    folder: Folder
    costs: CostReport

    @property
    def kernels(self) -> KernelSet:
        return self.folder.kernels.base

    @property
    def scalar_kernels(self) -> KernelSet | None:
        return self.folder.kernels.scalar

    @property
    def flash_bytes(self) -> int:
        return self.costs.flash_bytes

    @property
    def stack_bytes(self) -> int:
        return self.costs.stack_bytes or 0

    @property
    def flash_over(self) -> int:
        return _excess(self.flash_bytes, self.request.tailoring.max_flash)

    @property
    def stack_over(self) -> int:
        return _excess(self.stack_bytes, self.request.tailoring.max_stack)

    @property
    def fits(self) -> bool:
        return not (self.flash_over or self.stack_over)


def _excess(size: int, limit: int | None) -> int:
    return 0 if limit is None else max(0, size - limit)


class Bench:
    """Variants share most of their C, so each text is compiled once."""

    def __init__(self, scratch: Path, compiler: Compiler) -> None:
        self._scratch, self._compiler = scratch, compiler
        self._objects: dict[tuple[str, str], Path] = {}
        self._paths: dict[Request, Path] = {}

    def sized(self, request: Request, choices: Choices, folder: Folder) -> Trial:
        path = self._paths[request] = self._scratch / str(len(self._paths))
        for name, content in folder.files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
        try:
            costs = self._costs(path, folder)
        except BuildError as error:
            raise InputError(f"The folder does not build with this compiler:\n{error}") from error
        if costs.stack_bytes is None and request.tailoring.max_stack:
            raise InputError(f"--max-stack cannot be held with this compiler. {costs.notes[0]}")
        return Trial(request, choices, folder, costs)

    def _costs(self, path: Path, folder: Folder) -> CostReport:
        manifest = folder.manifest
        headers = "".join(x.decode() for name, x in folder.files.items() if name.endswith(".h"))
        # Comments hold the command, which is each variant's own.
        shared = sha256(f"{manifest.profile}{bare_lines(headers)}".encode())
        keys = {x: (shared, manifest.files[x]) for x in manifest.sources}
        new = replace(manifest, sources=tuple(x for x in keys if keys[x] not in self._objects))
        platform = emulated_platform(manifest.target)
        objects = compile_folder(path, new, platform, path / "built", (), self._compiler)
        self._objects |= {keys[x]: built for x, built in objects.paths.items()}
        objects = replace(objects, paths={x: self._objects[key] for x, key in keys.items()})
        functions = chosen_functions(path, manifest, manifest.tailoring.only or None)
        return costs_of(manifest, objects, functions, self._compiler, each=False)

    def fastest(self, trials: Sequence[Trial]) -> Trial:
        """Ties, and functions too slow to emulate, go to the first."""

        def effort(trial: Trial) -> float:
            return emulated_effort(self._paths[trial.request], self._compiler)

        return min(trials, key=effort) if trials[1:] else trials[0]
