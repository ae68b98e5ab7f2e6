"""The options that several commands take."""

from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Put one JSON document, and nothing else, on stdout.")]
Folder = Annotated[str, Argument(metavar="DIR", help="A folder that `limbsmith gen` wrote.")]
SpecFile = Annotated[str | None, Option(metavar="FILE", help="Your own primes and curves.")]
Cc = Annotated[str | None, Option("--cc", metavar="COMPILER", help="Your GCC or Clang.")]
Cflags = Annotated[
    str | None,
    Option("--cflags", metavar="FLAGS", help="Your flags, such as '-Os -flto'. No shell runs."),
]
Field = Annotated[
    str | None, Option(metavar="2^M|3^M", help="A binary or ternary field, for M up to 4096.")
]
Poly = Annotated[
    str | None,
    Option(metavar="EXPR", help="The modulus, such as 'x^233+x^74+1'. [default: a good one]"),
]
TargetsFile = Annotated[str | None, Option(metavar="FILE", help="Your own cores.")]
