"""The files of a folder that are not code: its README, its licence, and fragments for builds."""

from collections.abc import Sequence

from limbsmith.emit.build_flags import compiler_command
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.text import render
from limbsmith.version import VERSION

# Tools look for these under fixed names. Every other file starts with the folder's name.
UNPREFIXED = {
    "CMakeLists.txt": "CMakeLists.txt.j2",
    "Kconfig": "Kconfig.j2",
    "LICENSE": "LICENSE.j2",
    "README.md": "README.md.j2",
    "module.yml": "module.yml.j2",
}
_PREFIXED = {".cmake": "fragment.cmake.j2", ".mk": "fragment.mk.j2", "_files.txt": "files.txt.j2"}


def fragments(
    manifest: Manifest, headers: Sequence[str], introduction: Sequence[str]
) -> dict[str, str]:
    name = manifest.name
    has_assembly = any(source.endswith(".S") for source in manifest.sources)
    values = {
        "name": name,
        "NAME": name.upper(),
        "version": VERSION,
        "field": manifest.field,
        "has_curve": manifest.pairing is not None,
        "ordinary": manifest.ordinary,
        "isogeny": manifest.isogeny,
        "gf": manifest.gf,
        "eta": manifest.eta,
        "fused": manifest.fused,
        "command": manifest.command,
        "introduction": introduction,
        "target": manifest.target,
        "tailoring": manifest.tailoring,
        "sources": manifest.sources,
        "headers": headers,
        "has_assembly": has_assembly,
        "source_patterns": "*.c *.S" if has_assembly else "*.c",
        "compiler": compiler_command(manifest.target),
    }
    templates = {name + ending: template for ending, template in _PREFIXED.items()} | UNPREFIXED
    return {file: render(f"folder/{template}", **values) for file, template in templates.items()}
