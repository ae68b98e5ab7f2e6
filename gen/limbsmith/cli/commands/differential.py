"""The command `diff`."""

from typing import Annotated

import typer
from typer import Argument, Option

from limbsmith.cli.commands.options import Cc, Cflags, Json, TargetsFile
from limbsmith.cli.output import progress_bar
from limbsmith.errors import INTERRUPTED, CheckError, InputError


def diff(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        Argument(metavar="FILE", help="C, assembly, objects, libraries; or generated folders."),
    ] = None,
    prime: Annotated[
        str | None, Option(metavar="EXPR", help="The prime, or an id of `limbsmith list curves`.")
    ] = None,
    field: Annotated[
        str | None, Option(metavar="2^M|3^M", help="A binary or ternary field, or its id.")
    ] = None,
    poly: Annotated[
        str | None, Option(metavar="F", help="Its modulus. [default: the one that gen finds]")
    ] = None,
    target: Annotated[
        str | None, Option(metavar="T", help="ARM runs in an emulator. [default: x86-64]")
    ] = None,
    op: Annotated[
        str | None, Option("--op", metavar="OP", help="Such as add, sub, neg, mul or sqr.")
    ] = None,
    symbol: Annotated[
        str | None, Option(metavar="F", help="void F(limb *r, const limb *a, const limb *b).")
    ] = None,
    form: Annotated[
        str | None, Option(metavar="plain|montgomery", help="How it is stored. [default: plain]")
    ] = None,
    word_bits: Annotated[
        str | None, Option(metavar="N", help="The size of a limb. [default: the target's word]")
    ] = None,
    limb_bits: Annotated[
        str | None, Option(metavar="N[,N]", help="The radix, such as 51 or 26,25.")
    ] = None,
    limbs: Annotated[
        str | None, Option(metavar="N", help="How many. [default: the fewest that hold p]")
    ] = None,
    below: Annotated[
        str | None, Option(metavar="EXPR", help="The bound of operands and results, such as 2p.")
    ] = None,
    bit_order: Annotated[
        str | None, Option(metavar="normal|reflected", help="Of a polynomial's limbs.")
    ] = None,
    planes: Annotated[
        str | None, Option(metavar="separate|alternate|packed", help="Of ternary digits.")
    ] = None,
    digits: Annotated[
        str | None, Option(metavar="C,C,C", help="The codes of 0, 1 and 2. [default: 0,1,2]")
    ] = None,
    alias: Annotated[
        str | None, Option(metavar="any|none|r=a,r=b", help="Permitted aliasing. [default: any]")
    ] = None,
    adapter: Annotated[
        str | None, Option(metavar="FILE", help="Describes any signature, and many functions.")
    ] = None,
    root: Annotated[
        str | None, Option(metavar="DIR", help="Where the adapter's sources are.")
    ] = None,
    time: Annotated[
        str | None, Option(metavar="90s|5m|2h", help="For all functions. [default: 5s for each]")
    ] = None,
    cases: Annotated[
        int | None, Option(metavar="N", help="For each function. It makes a run repeatable.")
    ] = None,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", help="Processes.")] = 1,
    seed: Annotated[int, Option(metavar="S", help="Chooses the operands.")] = 1,
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Take stream I of N, counted from 1.")
    ] = None,
    constant_time: Annotated[
        bool, Option("--constant-time", help="Fail if a branch or an address follows the data.")
    ] = False,
    cc: Cc = None,
    cflags: Cflags = None,
    targets: TargetsFile = None,
    keep: Annotated[
        str | None,
        Option(
            metavar="DIR", help="For failing inputs and reproducers. [default: .limbsmith-diff]"
        ),
    ] = None,
    no_keep: Annotated[bool, Option("--no-keep", help="Neither read nor write those.")] = False,
    junit: Annotated[str | None, Option(metavar="FILE", help="Write a JUnit report.")] = None,
    json: Json = False,
) -> None:
    """Test anyone's field code against Python integers, on inputs that find lost carries.

    \b
      limbsmith diff mul.S --prime p256 --target cortex-m4 --op mul --symbol mul
      limbsmith diff gf.c --field 2^163 --poly 163,7,6,3,0 --op mul --symbol gf_mul
      limbsmith diff --adapter mine.yaml --time 5m --jobs 8
      limbsmith diff DIR [DIR2]

    Code for this machine runs with your own rights: there is no sandbox.
    """
    from limbsmith import api
    from limbsmith.cli.views.differential import show_diff
    from limbsmith.diff.plan import DEFAULT_KEEP

    if no_keep and keep is not None:
        raise InputError("Give --keep or --no-keep, not both.")
    with progress_bar(sparse=True) as progress:
        report = api.diff_code(
            *paths or (),
            adapter=adapter,
            root=root,
            prime=prime,
            target=target,
            targets=targets,
            op=op,
            symbol=symbol,
            form=form,
            word_bits=word_bits,
            limb_bits=limb_bits,
            limbs=limbs,
            below=below,
            alias=alias,
            field=field,
            poly=poly,
            bit_order=bit_order,
            planes=planes,
            digits=digits,
            cc=cc,
            cflags=cflags,
            time=time,
            cases=cases,
            jobs=jobs,
            seed=seed,
            shard=shard,
            constant_time=constant_time,
            keep=None if no_keep else DEFAULT_KEEP if keep is None else keep,
            junit=junit,
            progress=progress,
        )
    show_diff(report, json or context.obj)
    if not report.ok:
        raise typer.Exit(INTERRUPTED if report.interrupted else CheckError.exit_status)
