"""Errors that reach the user as a message and an exit status, never as a traceback."""

INTERRUPTED = 130  # the status that a shell reports for a program that Ctrl-C ended


class LimbsmithError(Exception):
    """Base of every error that limbsmith raises on purpose."""

    exit_status = 4


class CheckError(LimbsmithError):
    """A check, a proof or a comparison failed."""

    exit_status = 1


class InputError(LimbsmithError):
    """The request or one of the user's files is wrong. The message names cause and place."""

    exit_status = 2


class MissingToolError(LimbsmithError):
    """A needed program is not installed. The message says how to get it."""

    exit_status = 3


class InternalError(LimbsmithError):
    """limbsmith broke one of its own rules."""

    exit_status = 4
