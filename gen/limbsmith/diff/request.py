"""Tells the forms of `limbsmith diff` apart, and refuses options that do not belong to one."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from limbsmith.diff.adapters.adapter import read_adapter, subject_from_flags
from limbsmith.diff.campaign import run_campaign
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.generated.folders import compare_folders, subject_from_folder
from limbsmith.diff.plan import DEFAULT_KEEP, Plan
from limbsmith.diff.reporting.junit import check_junit_path, write_junit
from limbsmith.diff.reporting.keep import check_writable
from limbsmith.diff.reporting.report import DiffReport
from limbsmith.diff.subject import Subject
from limbsmith.emit.manifest import MANIFEST
from limbsmith.errors import InputError
from limbsmith.progress import Progress
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text
from limbsmith.verify.building.compiler import Compiler

_EXAMPLE = "limbsmith diff mul.c --prime '2^255 - 19' --op mul --symbol fe_mul --form plain"
_KERNEL_SECONDS = 1.0
_STORAGE_FLAGS = (
    *("word_bits", "limb_bits", "limbs", "below", "alias"),
    *("field", "poly", "bit_order", "planes", "digits"),
)
_OF_FLAGS = ("prime", "op", "form", *_STORAGE_FLAGS)


@dataclass(frozen=True)
class Description:
    """The options that say what the subject is. None is one that was not given."""

    adapter: Path | None = None
    root: Path | None = None
    prime: str | int | None = None
    target: str | None = None
    targets: Path | None = None
    op: str | None = None
    symbol: str | None = None
    form: str | None = None
    word_bits: str | int | None = None
    limb_bits: str | int | Sequence[int] | None = None
    limbs: str | int | None = None
    below: str | int | None = None
    alias: str | Sequence[str] | None = None
    field: str | None = None
    poly: str | None = None
    bit_order: str | None = None
    planes: str | None = None
    digits: str | Sequence[int] | None = None

    @property
    def given(self) -> dict[str, object]:
        pairs = ((x.name, getattr(self, x.name)) for x in fields(self))
        return {name: value for name, value in pairs if value is not None}

    def refuse(self, names: Sequence[str], choice: str, reason: str) -> None:
        if extra := [x for x in names if x in self.given]:
            raise InputError(f"{_option(extra[0])} cannot be given with {choice}: {reason}.")


def run_request(
    paths: Sequence[Path],
    description: Description,
    compiler: Compiler,
    plan: Plan,
    junit: Path | None,
    progress: Progress | None,
) -> DiffReport:
    if junit:
        check_junit_path(junit, [*paths, *filter(None, [description.adapter])])
    if plan.keep and plan.keep != Path(DEFAULT_KEEP):  # the default may be in a read-only tree
        check_writable("--keep", plan.keep, plan.keep)
    report = _run(paths, description, compiler, plan, progress)
    report = replace(report, command=_command(paths, description, compiler, plan))
    if junit:
        write_junit(junit, report)
    return report


def _run(
    paths: Sequence[Path],
    description: Description,
    compiler: Compiler,
    plan: Plan,
    progress: Progress | None,
) -> DiffReport:
    folders = [x for x in paths if x.is_dir()]
    if not folders:
        return run_campaign(_with_moduli(_subject(paths, description, compiler)), plan, progress)
    if len(folders) < len(paths) or len(folders) > 2:
        raise InputError(
            f"{folders[0]} is a folder. Give files alone, or one or two generated folders."
        )
    if not (folders[0] / MANIFEST).exists():
        raise InputError(
            f"{folders[0]} has no {MANIFEST}, so limbsmith did not generate it.\n"
            f"  To test other code, name its files: {_EXAMPLE}"
        )
    others = [x for x in description.given if x != "symbol"]
    description.refuse(others, "a generated folder", "its manifest describes it")
    symbols = description.symbol.split(",") if description.symbol else []
    if len(folders) == 2:
        return compare_folders(folders[0], folders[1], plan, progress, symbols, compiler)
    subject = subject_from_folder(folders[0], symbols, compiler)
    if not (symbols or plan.seconds or plan.cases):  # there are dozens, and most only add
        plan = replace(plan, seconds=_KERNEL_SECONDS * len(subject.functions))
    return run_campaign(subject, plan, progress)


def _with_moduli(subject: Subject) -> Subject:
    """A field's size alone does not say which polynomial was taken."""
    fields = dict.fromkeys(x.gf for x in subject.functions if isinstance(x, GfFunction))
    notes = (f"{field_text(x.p, x.m)} is modulo {polynomial_text(x.terms)}." for x in fields)
    return replace(subject, notes=(*subject.notes, *notes))


def _subject(files: Sequence[Path], given: Description, compiler: Compiler) -> Subject:
    if given.adapter:
        given.refuse(_OF_FLAGS, "--adapter", "the adapter describes each function")
        return read_adapter(
            given.adapter,
            files,
            given.target,
            symbol=given.symbol,
            root=given.root,
            targets=given.targets,
            compiler=compiler,
        )
    if not files:
        raise InputError(
            "Say what to test: files, an --adapter, or one or two generated folders.\n"
            f"  For example: {_EXAMPLE}"
        )
    if absent := [x for x in files if not x.exists()]:
        raise InputError(f"{absent[0]} does not exist.")
    if adapters := [x for x in files if x.suffix.lower() in (".yaml", ".yml")]:
        raise InputError(f"{adapters[0]} is no code. If it is an adapter, put --adapter before it.")
    given.refuse(["root"], "flags alone", "it says where an adapter's sources are")
    needed = ("field" if given.given.keys() & {"field", "poly"} else "prime", "op", "symbol")
    if needed[0] not in given.given or given.op is None or given.symbol is None:
        missing = (_option(x) for x in needed if x not in given.given)
        raise InputError(
            f"Describe the function: give {' and '.join(missing)}, or an --adapter.\n"
            f"  For example: {_EXAMPLE}"
        )
    return subject_from_flags(
        files,
        given.prime,
        given.target,
        given.op,
        given.symbol,
        given.form,
        targets=given.targets,
        compiler=compiler,
        **{name: getattr(given, name) for name in _STORAGE_FLAGS},
    )


def _command(
    paths: Sequence[Path], description: Description, compiler: Compiler, plan: Plan
) -> str:
    """Return the command that runs this campaign again, for a POSIX shell."""
    options: Mapping[str, object] = {
        **description.given,
        "cc": shlex.join(compiler.command) or None,
        "cflags": None if compiler.flags is None else shlex.join(compiler.flags),
        "time": plan.seconds and f"{plan.seconds:f}".rstrip("0").rstrip("."),
        "cases": plan.cases,
        "jobs": plan.jobs if plan.jobs > 1 else None,
        "seed": plan.seed,
        "shard": "{}/{}".format(*plan.shard) if plan.shard[1] > 1 else None,
        "keep": None if plan.keep == Path(DEFAULT_KEEP) else plan.keep,
    }
    words = ["limbsmith", "diff", *(f"./{x}" if str(x)[0] == "-" else str(x) for x in paths)]
    for name, value in options.items():
        if value is not None:
            text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            words += [f"{_option(name)}={text}"] if text[:1] == "-" else [_option(name), text]
    words += ["--constant-time"] * plan.constant_time + ["--no-keep"] * (plan.keep is None)
    return shlex.join(words)


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"
