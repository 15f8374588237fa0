"""What the helpers raise and warn."""

import warnings


class CourseError(Exception):
    """Bad input or missing data. The message gives the cause and what to do about it."""

    def _render_traceback_(self) -> list[str]:
        # Jupyter shows this in place of a traceback, which would bury the remedy.
        return [f"CourseError: {self}"]


class CourseWarning(UserWarning):
    """The result is usable, but something about the input deserves a look."""


def warn(message: str) -> None:
    """Issue a CourseWarning on every call: a second reading of a file deserves it too."""
    warnings.warn_explicit(message, CourseWarning, "course_utils", 0)


def require_count(name: str, value: object, least: int = 1) -> None:
    """Refuse a setting that is not a whole number of `least` or more."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or value.__index__() < least:
        raise CourseError(f"{name} must be a whole number of {least} or more, not {value!r:.60}.")
