"""The commands `check`, `prove` and `bench`."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

import typer
from typer import Option

from limbsmith.cli.commands.options import Cc, Cflags, Folder, Json
from limbsmith.cli.output import progress_bar, say_json, tell
from limbsmith.errors import CheckError


def check(
    context: typer.Context,
    folder: Folder,
    cases: Annotated[int | None, Option(metavar="N", help="Cases for each kernel.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="Chooses the operands.")] = None,
    cc: Cc = None,
    cflags: Cflags = None,
    json: Json = False,
) -> None:
    """Build a folder, run it, and compare with Python integers."""
    from limbsmith import api
    from limbsmith.cli.views.verification import show_check

    with progress_bar() as progress:
        report = api.check(folder, cases=cases, seed=seed, cc=cc, cflags=cflags, progress=progress)
    if json or context.obj:
        say_json(asdict(report))
    else:
        show_check(report)
    _exit_on(report.failures, report.ok)


def prove(
    context: typer.Context,
    folder: Folder,
    prime: Annotated[
        str | None,
        Option(metavar="EXPR", help="The prime to hold it to. [default: the manifest's]"),
    ] = None,
    poly: Annotated[
        str | None,
        Option(metavar="F", help="The same for the modulus of GF(2^m) or GF(3^m)."),
    ] = None,
    json: Json = False,
) -> None:
    """Prove a folder's kernels, as its files now read, for all inputs. Needs no compiler."""
    from limbsmith import api
    from limbsmith.cli.views.verification import show_proof

    with progress_bar() as progress:
        report = api.prove(folder, prime=prime, poly=poly, progress=progress)
    if json or context.obj:
        say_json(asdict(report))
    else:
        show_proof(report, pinned=prime is not None or poly is not None)
    _exit_on(report.failures, report.ok)


def bench(
    context: typer.Context,
    folder: Folder,
    only: Annotated[
        str | None,
        Option(metavar="NAME[,NAME]", help="Only these functions, such as pairing,g1_mul."),
    ] = None,
    static: Annotated[
        bool, Option("--static", help="Only flash and stack, which is quick: run nothing.")
    ] = False,
    cc: Cc = None,
    cflags: Cflags = None,
    json: Json = False,
) -> None:
    """Give the cost, flash and worst-case stack of each function."""
    from limbsmith import api
    from limbsmith.cli.views.costs import show_static
    from limbsmith.cli.views.verification import show_bench
    from limbsmith.verify.reports import BenchReport

    run = api.costs if static else api.bench
    with progress_bar() as progress:
        report = run(folder, only=only, cc=cc, cflags=cflags, progress=progress)
    if json or context.obj:
        say_json({"ok": True, **asdict(report)})
    elif isinstance(report, BenchReport):
        show_bench(report)
    else:
        show_static(report)


def _exit_on(failures: Iterable[object], ok: bool) -> None:
    for failure in failures:
        tell(f"\n{failure}")
    if not ok:
        raise typer.Exit(CheckError.exit_status)
