"""Flash and stack: the tables of `bench`, and what a budget of `gen` chose."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from limbsmith.cli.output import say, say_table

if TYPE_CHECKING:
    from limbsmith.verify.costs.budget import Fit
    from limbsmith.verify.reports import CostReport


def show_costs(report: CostReport, shown: Collection[str] = ()) -> None:
    """Leave out the rows of the functions that are `shown` already."""
    rows = [
        (f"{report.name}_{x.name}", x.flash_bytes, x.stack_bytes, "+ callback" * x.calls_back)
        for x in report.functions
        if x.name not in shown
    ]
    count = len(report.functions)
    if count > 1:
        rows.append((f"all {count} together", report.flash_bytes, report.stack_bytes, ""))
    if rows:
        say()
        say_table(("function", "flash", "stack", ""), rows, numeric=(1, 2))
    say()
    say(
        "Flash and stack are in bytes, with callees. The stack is the most on any path of the code."
    )
    say(f"They hold for these flags: {report.flags}")
    for note in report.notes:
        say(note)


def show_static(report: CostReport) -> None:
    say(f"{report.name} for {report.target}, built by {report.compiler}.")
    show_costs(report)


def fit_data(fit: Fit) -> dict[str, object]:
    costs = fit.chosen.costs
    return {
        "flash_bytes": costs.flash_bytes,
        "stack_bytes": costs.stack_bytes,
        "compiler": costs.compiler,
        "flags": costs.flags,
        "variants": [
            {
                "profile": x.request.options.profile,
                "choices": str(x.choices),
                "flash_bytes": x.flash_bytes,
                "stack_bytes": x.costs.stack_bytes,
                "fits": x.fits,
                "chosen": x is fit.chosen,
            }
            for x in fit.trials
        ],
    }


def show_fit(fit: Fit) -> None:
    costs = fit.chosen.costs
    rows = (
        (
            x.request.options.profile,
            str(x.choices),
            x.flash_bytes,
            x.costs.stack_bytes,
            "chosen" if x is fit.chosen else "slower" if x.fits else "too large",
        )
        for x in fit.trials
    )
    say()
    say_table(("profile", "choices", "flash", "stack", "result"), rows, numeric=(2, 3))
    say(f"These bytes hold for {costs.compiler} with {costs.flags}")
    for note in costs.notes:
        say(note)
