"""Holds a folder's header and constants to what its spec gives."""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from limbsmith.emit.contents import c_contents
from limbsmith.emit.kernel_files.source_lines import UnreadableError
from limbsmith.emit.manifest import Manifest, matches
from limbsmith.verify.proving.earlier_constants import compare_definitions, definitions_of
from limbsmith.verify.proving.files import quoted_line, read_source
from limbsmith.verify.proving.report import Gap
from limbsmith.verify.proving.stated_constants import compare_tokens
from limbsmith.version import VERSION


def constant_gaps(
    folder: Path, manifest: Manifest, hashes: Mapping[str, str]
) -> tuple[list[Gap], tuple[str, ...]]:
    """Return the gaps, and the files that are as `hashes` say but not as today's templates do."""
    wanted = c_contents(manifest).constants
    files = {x for x in wanted if not hashes or x in hashes or (folder / x).exists()}
    files |= {x for x in hashes if x.endswith(("_constants.c", "_constants.h"))}
    definitions = cache(partial(definitions_of, wanted.values()))
    gaps, not_compared = [], []
    for file in sorted(files):
        text = read_source(folder / file)
        try:
            try:
                compare_tokens(text, wanted.get(file, ""), manifest.name)
            except UnreadableError:
                if not matches(text.encode(), hashes.get(file)):
                    raise
                compare_definitions(text, definitions())
                not_compared.append(file)
        except UnreadableError as error:
            context = [quoted_line(text.split("\n"), error.line)]
            if manifest.version != VERSION or matches(text.encode(), hashes.get(file)):
                context.append("If another release wrote this, `limbsmith update` renews it.")
            gaps.append(Gap(error.symbol, file, error.line, error.reason, tuple(context)))
    return gaps, tuple(not_compared)
