"""The commands `curve` and `list`."""

from typing import Annotated

import typer
from typer import Argument, Option

from limbsmith.cli.commands.options import Field, Json, Poly, SpecFile, TargetsFile
from limbsmith.cli.output import progress_bar, say, say_json, tell


def curve(
    context: typer.Context,
    id: Annotated[
        str | None, Argument(metavar="ID", help="An id of `limbsmith list curves`, or of --spec.")
    ] = None,
    family: Annotated[
        str | None,
        Option(metavar="F", help="bn, bls12, sidh, csidh, isogeny, eta2, eta3, binary or ternary."),
    ] = None,
    u: Annotated[
        str | None, Option("--u", metavar="EXPR", help="The parameter, such as '2^110+2^36+1'.")
    ] = None,
    prime: Annotated[
        str | None, Option(metavar="EXPR", help="For isogenies: p, such as '2^216*3^137-1'.")
    ] = None,
    bits: Annotated[int | None, Option(metavar="N", help="Search for a p of N bits.")] = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="The entry's id.")] = None,
    b: Annotated[str | None, Option("--b", metavar="EXPR", help="y^2 = x^3 + b.")] = None,
    beta: Annotated[str | None, Option(metavar="EXPR", help="Fp2 = Fp[i] / (i^2 - beta).")] = None,
    xi: Annotated[
        str | None, Option(metavar="C0,C1", help="Fp6 = Fp2[v] / (v^3 - (C0 + C1 i)).")
    ] = None,
    twist: Annotated[
        str | None, Option(metavar="D|M", help="D: the twist has b / xi. M: it has b xi.")
    ] = None,
    ea: Annotated[str | None, Option(metavar="N", help="sidh: side a has degree 2^N.")] = None,
    eb: Annotated[str | None, Option(metavar="N", help="sidh: side b has degree 3^N.")] = None,
    ells: Annotated[
        str | None, Option(metavar="3,5,7", help="csidh: the small odd primes of p + 1.")
    ] = None,
    field: Field = None,
    m: Annotated[
        str | None, Option("--m", metavar="M", help="With --family, the same as --field.")
    ] = None,
    poly: Poly = None,
    spec: SpecFile = None,
    json: Json = False,
) -> None:
    """Print a curve, or a binary or ternary field, as a spec file, every key derived or checked.

    \b
      limbsmith curve --family bn --bits 446 --name mine > mine.yaml
      limbsmith curve --family sidh --prime '2^110 * 3^67 - 1' --name mine > mine.yaml
      limbsmith curve --family eta3 --field 3^97 --name mine > mine.yaml
      limbsmith gen mine --spec mine.yaml -o mine
    """
    from limbsmith import api
    from limbsmith.spec.curve_text import spec_data

    with progress_bar(or_lines=True) as progress:
        result = api.derive_curve(
            id,
            family=family,
            u=u,
            bits=bits,
            name=name,
            b=b,
            beta=beta,
            xi=xi,
            twist=twist,
            prime=prime,
            ea=ea,
            eb=eb,
            ells=ells,
            field=field,
            m=m,
            poly=poly,
            spec=spec,
            progress=progress,
        )
    if json or context.obj:
        say_json({"ok": True, **spec_data(result)})
    else:
        say(api.spec_text(result).rstrip("\n"))
    if result.caution:
        tell(f"Caution: {result.caution}")


def list_(
    context: typer.Context,
    what: Annotated[
        str | None, Argument(metavar="curves|targets", help="Both, if left out.")
    ] = None,
    spec: SpecFile = None,
    targets: TargetsFile = None,
    json: Json = False,
) -> None:
    """List the primes, curves and targets."""
    from limbsmith import api
    from limbsmith.cli.views.curves import curves_data, show_curves, show_targets, targets_data
    from limbsmith.emit.options import one_of

    wanted = None if what is None else one_of("list", what, ("curves", "targets"))
    curves = api.list_curves(spec) if wanted != "targets" else []
    cores = api.list_targets(targets) if wanted != "curves" else []
    if json or context.obj:
        lists = {"curves": curves_data(curves), "targets": targets_data(cores)}
        say_json({"ok": True, **{key: rows for key, rows in lists.items() if rows}})
        return
    if curves:
        show_curves(curves)
    if curves and cores:
        say()
    if cores:
        show_targets(cores)
