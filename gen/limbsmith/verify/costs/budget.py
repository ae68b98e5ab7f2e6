"""--max-flash and --max-stack: builds variants of a folder, and finds the fastest that fits.

A variant is a runtime over a kind of kernels. Each of the two lists runs from the fastest to the
smallest, so only a slower runtime over faster kernels has to be timed against an earlier find.
"""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import get_args

from limbsmith.emit.choices import Choices, Kernels, overridable
from limbsmith.emit.contents import c_contents
from limbsmith.emit.folder import render_folder
from limbsmith.emit.gf_options import GF_KERNELS
from limbsmith.emit.kernel_sets import build_kernel_sets
from limbsmith.emit.request import Request, kernel_request
from limbsmith.errors import InputError
from limbsmith.progress import Progress, no_progress
from limbsmith.verify.building.compiler import Compiler
from limbsmith.verify.building.toolchain import emulated_platform
from limbsmith.verify.costs.trials import Bench, Trial

_FUSED_TRIES = 4
_LEAST_CUT = 0.8  # of the fused kernels' bytes, from one try to the next
# Kernels are chosen one at a time, so the smallest kind may lose by a little to another.
_SLACK_BYTES = 256


@dataclass(frozen=True)
class Fit:
    chosen: Trial
    trials: tuple[Trial, ...]  # all that were built, in that order


def fit(request: Request, compiler: Compiler, progress: Progress | None) -> Fit:
    """Raises InputError if nothing fits. It proves nothing, and writes only scratch files."""
    toolchain = compiler.toolchain(emulated_platform(request.target))
    assert toolchain.version  # a compiler that does not work is reported before the long part
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        bench = Bench(Path(scratch), compiler)
        return _Search(request, bench, progress or no_progress).run()


class _Search:
    def __init__(self, request: Request, bench: Bench, progress: Progress) -> None:
        self._request, self._build, self._bench = request, cache(build_kernel_sets), bench
        self._progress, self._trials = progress, dict[Request, Trial]()
        self._fuses = False
        kinds: tuple[Kernels, ...] = GF_KERNELS if request.gf else get_args(Kernels)
        self._kinds = kinds[:1] if request.options.unroll == "full" else kinds

    def run(self) -> Fit:
        first = self._trial(self._request.options.profile, Choices())
        self._fuses = first.kernels.fused is not None
        found, runtimes = [first] * first.fits, list(self._runtimes(first))
        kinds = () if found else self._kinds
        for profile, runtime in runtimes:
            # Over the kernels of an earlier find, a leaner runtime gains only by fusing more.
            may_fuse_more = bool(
                found and found[-1].choices.fused is not None and profile == "fast"
            )
            rungs = kinds or self._kinds[:may_fuse_more]
            is_last = (profile, runtime) == runtimes[-1] and not found
            if rungs and (trial := self._fastest(profile, runtime, rungs, is_last)):
                found.append(trial)
                kinds = rungs[: rungs.index(trial.choices.kernels)]
        trials = tuple(self._trials.values())
        if not found:
            raise InputError(_too_large(trials))
        if found[1:]:
            self._progress("Timing the variants that fit", 0, 1)
        return Fit(self._bench.fastest(found), trials)

    def _runtimes(self, first: Trial) -> Iterator[tuple[str, Choices]]:
        manifest = first.folder.manifest
        for profile in dict.fromkeys((manifest.profile, "small")):
            yield profile, Choices()
            options = replace(manifest.options, profile="small") if profile == "small" else None
            whole = c_contents(replace(manifest, options=options or manifest.options))
            text = "".join(whole.constants.values())
            defaults = {
                macro: int(match[2])
                for macro in Choices(methods="plain", saved=1).macros
                if (match := overridable(manifest.name, macro).search(text))
            }
            saved = defaults.pop("CHAIN_SAVED", 1)
            if any(defaults.values()):
                yield profile, Choices(methods="plain")
            # A fast chain with very few points is slower than a small one with more.
            fewer = range(saved - 1, 0, -1) if profile == "small" else (saved * 3 // 4, saved // 2)
            yield from ((profile, Choices(saved=x)) for x in dict.fromkeys(fewer) if x > 0)

    def _fastest(
        self, profile: str, runtime: Choices, kinds: tuple[Kernels, ...], is_last: bool
    ) -> Trial | None:
        def unfused(kind: Kernels) -> Trial:
            return self._trial(profile, replace(runtime, kernels=kind, fused=0))

        least = unfused(kinds[-1])
        kernel_stack = max(x.stack_bytes or 0 for x in least.folder.manifest.kernels)
        hopeless = least.flash_over > _SLACK_BYTES or least.stack_over > kernel_stack + _SLACK_BYTES
        for kind in () if hopeless and not is_last else kinds:
            trial = unfused(kind)
            may_fuse = kind == profile == "fast" and self._fuses and not trial.flash_over
            if may_fuse and (fused := self._fused(runtime)):
                return fused
            if trial.fits:
                return trial
        return None

    def _fused(self, choices: Choices) -> Trial | None:
        for _ in range(_FUSED_TRIES):
            trial = self._trial("fast", choices)
            if not (fused := trial.kernels.fused):
                break
            if trial.fits:
                return trial
            if fused.programs:  # the drop-in unit's are smaller than their C, and always there
                break
            size = sum(x.lowered.own_bytes for x in (*fused.kernels, *fused.helpers))
            cut = size // 2 if trial.stack_over else size - trial.flash_over
            choices = replace(choices, fused=max(size // 4, min(cut, int(_LEAST_CUT * size))))
        return None

    def _trial(self, profile: str, choices: Choices) -> Trial:
        base = self._request
        if profile == "small":
            base = replace(base, options=replace(base.options, profile="small"))
        if not (self._fuses and profile == choices.kernels == "fast"):
            choices = replace(choices, fused=None)
        request = replace(base, tailoring=replace(base.tailoring, choices=str(choices)))
        if request not in self._trials:
            done = len(self._trials)
            self._progress(f"Trying profile {profile}, {choices}", done, done + 1)
            folder = render_folder(request, self._build(kernel_request(request)))
            self._trials[request] = self._bench.sized(request, choices, folder)
        return self._trials[request]


def _too_large(trials: tuple[Trial, ...]) -> str:
    tailoring = trials[0].request.tailoring
    flash, stack = tailoring.max_flash, tailoring.max_stack

    def distance(x: Trial) -> tuple[float, int]:
        return x.flash_over / (flash or 1) + x.stack_over / (stack or 1), x.flash_bytes

    best = min(trials, key=distance)
    limits = [f"--max-{x} {n}" for x, n in (("flash", flash), ("stack", stack)) if n]
    needs = [
        f"{size:,} bytes of {what}" + f" ({over:,} too many)" * bool(over)
        for what, size, over in (
            ("flash", best.flash_bytes, best.flash_over),
            ("stack", best.stack_bytes, best.stack_over),
        )
    ]
    subject = ", ".join(tailoring.only) or "all the functions"
    lines = [
        f"No variant fits {' and '.join(limits)}, so nothing was written.",
        f"For {subject}, the {'nearest' if flash and stack else 'smallest'} of {len(trials)}"
        f" needs {' and '.join(needs)}.",
        f"That is profile {best.request.options.profile} with {best.choices},"
        f" built by {best.costs.compiler} with {best.costs.flags}",
    ]
    if not tailoring.only:
        lines.append(
            "Name the functions that you call with --only, and the budget counts no others."
        )
    return "\n  ".join(lines)
