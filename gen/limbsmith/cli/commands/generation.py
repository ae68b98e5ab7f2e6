"""The command `gen`."""

from typing import Annotated

import typer
from typer import Argument, Option

from limbsmith.cli.commands.options import Cc, Cflags, Field, Json, Poly, SpecFile, TargetsFile
from limbsmith.cli.output import progress_bar, say_json, tell
from limbsmith.emit.protocols import PROTOCOLS


def gen(
    context: typer.Context,
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    id: Annotated[
        str | None, Argument(metavar="ID", help="An id of `limbsmith list curves`, or of --spec.")
    ] = None,
    prime: Annotated[
        str | None,
        Option(metavar="EXPR", help="Any odd prime up to 8192 bits, such as '2^255-19'."),
    ] = None,
    field: Field = None,
    poly: Poly = None,
    family: Annotated[
        str | None,
        Option(
            metavar="F",
            help="Add a runtime: isogeny, sidh or csidh with --prime; eta2 or eta3 with --field.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="The prefix of symbols and files. [default: ID]"),
    ] = None,
    target: Annotated[
        str, Option(metavar="T", help="A core of `limbsmith list targets`.")
    ] = "x86-64",
    profile: Annotated[
        str, Option(metavar="fast|small", help="Save cycles, or save bytes.")
    ] = "fast",
    reduction: Annotated[
        str,
        Option(metavar="auto|montgomery|barrett|sparse", help="auto: the cheapest on this target."),
    ] = "auto",
    unroll: Annotated[
        str, Option(metavar="auto|full", help="full: straight-line kernels at any size.")
    ] = "auto",
    simd: Annotated[
        str | None,
        Option(
            metavar="none|horizontal|vertical",
            help="GF(2^M) and GF(3^M) in vectors. [default: horizontal on x86-64, else none]",
        ),
    ] = None,
    multiplication: Annotated[
        str | None,
        Option(metavar="auto|comb", help="For GF(2^M) and GF(3^M). comb is not constant time."),
    ] = None,
    feature: Annotated[
        list[str] | None,
        Option(metavar="vpclmulqdq", help="For GF(2^M): instructions beyond the target's."),
    ] = None,
    field_only: Annotated[bool, Option("--field-only", help="Of a curve, only its field.")] = False,
    only: Annotated[
        list[str] | None,
        Option(metavar="OP[,OP]", help="Only these functions and what they need: pairing,g1_mul."),
    ] = None,
    hardened: Annotated[
        bool, Option("--hardened", help="Add functions that resist faults and power analysis.")
    ] = False,
    protocols: Annotated[
        list[str] | None,
        Option(metavar="NAME[,NAME]", help=f"Add protocols: {', '.join(PROTOCOLS)}, or all."),
    ] = None,
    max_flash: Annotated[
        str | None, Option(metavar="BYTES", help="The fastest code within this flash, such as 13k.")
    ] = None,
    max_stack: Annotated[
        str | None, Option(metavar="BYTES", help="The fastest code within this stack.")
    ] = None,
    cc: Cc = None,
    cflags: Cflags = None,
    choices: Annotated[
        str | None,
        Option(metavar="KEY=X[,KEY=X]", help="What a budget chose earlier, in place of a search."),
    ] = None,
    reserve: Annotated[
        list[str] | None,
        Option(metavar="REG[,REG]", help="Registers that no kernel touches, such as r9 or rbp."),
    ] = None,
    execute_only: Annotated[
        bool, Option("--execute-only", help="No kernel loads from a code section.")
    ] = False,
    section: Annotated[
        str | None, Option(metavar="NAME", help="Put the code in this section, such as .ramfunc.")
    ] = None,
    spec: SpecFile = None,
    targets: TargetsFile = None,
    explain: Annotated[
        bool, Option("--explain", help="List every candidate with its score.")
    ] = False,
    force: Annotated[
        bool, Option("--force", help="Replace files that were edited, or are not limbsmith's.")
    ] = False,
    no_fuse: Annotated[
        bool, Option("--no-fuse", help="Keep all above Fp in C, over the kernels of Fp.")
    ] = False,
    no_prove: Annotated[
        bool, Option("--no-prove", help="Write the kernels without proving them.")
    ] = False,
    json: Json = False,
) -> None:
    """Generate field, pairing or isogeny code, and prove it. Only a budget needs a compiler."""
    from limbsmith import api
    from limbsmith.cli.views.generation import generated_data, show_generated

    with progress_bar() as progress:
        result = api.generate(
            id,
            output=output,
            prime=prime,
            field=field,
            poly=poly,
            simd=simd,
            multiplication=multiplication,
            feature=feature and ",".join(feature),
            family=family,
            name=name,
            target=target,
            profile=profile,
            reduction=reduction,
            unroll=unroll,
            field_only=field_only,
            spec=spec,
            targets=targets,
            force=force,
            prove=not no_prove,
            fuse=not no_fuse,
            reserve=reserve and ",".join(reserve),
            execute_only=execute_only,
            section=section,
            only=only and ",".join(only),
            hardened=hardened,
            protocols=protocols and ",".join(protocols),
            max_flash=max_flash,
            max_stack=max_stack,
            choices=choices,
            cc=cc,
            cflags=cflags,
            progress=progress,
        )
    if json or context.obj:
        say_json(generated_data(result, explain))
    else:
        show_generated(result, target, explain)
    if result.manifest.caution:
        tell(f"Caution: {result.manifest.caution}")
