"""The files of a folder that are not code: its README, its licence, and fragments for builds."""

from limbsmith.emit.text import render

# Tools look for these under fixed names. Every other file starts with the folder's name.
UNPREFIXED = {
    "CMakeLists.txt": "CMakeLists.txt.j2",
    "Kconfig": "Kconfig.j2",
    "LICENSE": "LICENSE.j2",
    "README.md": "README.md.j2",
    "module.yml": "module.yml.j2",
}
_PREFIXED = {".cmake": "fragment.cmake.j2", ".mk": "fragment.mk.j2", "_files.txt": "files.txt.j2"}


def fragments(name: str, /, **values: object) -> dict[str, str]:
    templates = {name + ending: template for ending, template in _PREFIXED.items()} | UNPREFIXED
    return {file: render(f"folder/{template}", **values) for file, template in templates.items()}
