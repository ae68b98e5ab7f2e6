"""The results of `status` and `update`, as text for a reader."""

import shlex
from collections.abc import Collection, Mapping

from limbsmith.cli.output import say, say_table
from limbsmith.emit.upkeep.status import StatusReport
from limbsmith.emit.upkeep.update import UpdateReport

_MOST_OTHERS = 3


def show_status(report: StatusReport, folder: str) -> None:
    _show_origin(report)
    faults = {
        "edited": report.edited,
        "missing": report.missing,
        "foreign": report.foreign,
        "outdated": report.outdated or (),
    }
    _show_files(faults | {"line endings": report.line_endings})
    if others := list(report.others):  # after a build in place, an object for each source
        more = [f"and {len(others) - _MOST_OTHERS} more"] * (len(others) > _MOST_OTHERS)
        say(f"Left alone, as not limbsmith's: {', '.join(others[:_MOST_OTHERS] + more)}.")
    if report.line_endings:
        say("Line endings were converted to CR LF, as by git's core.autocrlf. That is no edit, but")
        say("other tools will find other hashes. `* -text` in a .gitattributes here prevents it.")
    if report.foreign:
        say("A build may take in a foreign source or header. Keep your own code in another folder.")
    if report.outdated is None:
        say("Only hashes were compared: without --quick, outdated files are found too.")
    if report.ok:
        state = "as they were written" if report.outdated is None else "unedited and up to date"
        say(f"Clean: all {report.files} files are {state}.")
        return
    say(f"NOT CLEAN: {_counts(faults)}.")
    if report.edited or report.missing or report.outdated:
        say(f"Make it again with: limbsmith update {shlex.quote(folder)}")


def show_update(report: UpdateReport, folder: str) -> None:
    _show_origin(report)
    done = {
        "changed": report.changed,
        "added": report.added,
        "restored": report.restored,
        "removed": report.removed,
    }
    saved = {f"earlier copy in {backup}": [name] for name, backup in report.backups.items()}
    _show_files(done | saved | {"edit kept": report.kept, "edit discarded": report.discarded})
    if report.sources_changed:
        say(f"The files to compile are not the same: {report.name}_files.txt lists them.")
    if report.budget_unmeasured:
        say("The budget's choices stay, but were not measured again: see `bench --static`.")
    if not any(done.values()):
        say(f"{folder} was up to date{', but for the edits' * bool(report.kept)}.")
    elif report.dry_run:
        say(f"Nothing was written. Without --dry-run: {_counts(done)}.")
    else:
        say(f"Updated: {_counts(done)}.")
        say(f"Check it with: limbsmith check {shlex.quote(folder)}")


def _show_origin(report: StatusReport | UpdateReport) -> None:
    today = f"; this is {report.generator_version}" * (report.version != report.generator_version)
    say(f"{report.name} for {report.target}, written by limbsmith {report.version}{today}.")


def _show_files(by_state: Mapping[str, Collection[str]]) -> None:
    names = sorted({name for files in by_state.values() for name in files})
    if names:
        rows = ((x, ", ".join(state for state in by_state if x in by_state[state])) for x in names)
        say()
        say_table(("file", "state"), rows)
        say()


def _counts(by_state: Mapping[str, Collection[str]]) -> str:
    return ", ".join(f"{len(files)} {state}" for state, files in by_state.items() if files)
