"""Exercises that check themselves. Each lesson's cases are in notebooks/checks/."""

import importlib.util
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from course_utils import record, storage
from course_utils.errors import CourseError
from course_utils.exercise import FAILED, NOT_ATTEMPTED, PASSED, Exercise, Function, Verdict

__all__ = ["Exercise", "Sheet", "for_lesson"]


class Sheet:
    """The exercises of one lesson. The verdicts are kept in `copy`, the learner's folder."""

    def __init__(
        self, exercises: Sequence[Exercise], lesson: int = 0, copy: Path | None = None
    ) -> None:
        self.exercises = {exercise.name: exercise for exercise in exercises}
        self.lesson, self.copy = lesson, copy
        finished = record.read(copy, lesson)
        self.status = {n: PASSED if n in finished else NOT_ATTEMPTED for n in self.exercises}
        self.answers: dict[str, Function] = {}

    def check(self, answer: Function, name: str | None = None) -> None:
        """Try the learner's function, and print the verdict. Its name picks the exercise."""
        if not callable(answer):
            raise CourseError("Pass the function itself, without calling it: check(my_function).")
        name = self._named(name or answer).name
        verdict = self._judge(name, answer)
        print(f"{name}: {verdict.status}.")
        if verdict.detail:
            print(textwrap.indent(verdict.detail, "  "))

    def hint(self, exercise: str | Function) -> None:
        """Print a nudge in the right direction."""
        print(textwrap.fill(self._named(exercise).hint, 88))

    def passed(self, exercise: str | Function) -> bool:
        """Whether the answer, as it is now, is right: for cells that go on to use it."""
        name = self._named(exercise).name
        if callable(exercise) and exercise is not self.answers.get(name):
            self._judge(name, exercise)
        elif self.status[name] == PASSED and (answer := self.answers.get(name)):
            # Since its check, it may have been written anew, or a function that it calls.
            names = getattr(answer, "__globals__", {})
            self._judge(name, names.get(name, answer) if _name(answer) == name else answer)
        return self.status[name] == PASSED

    def summary(self) -> None:
        """Print where each exercise stands, and in a learner's copy what comes next."""
        count = sum(map(self.passed, self.exercises))
        for name, status in self.status.items():
            print(f"{name}: {status}")
        print(f"{count} of {len(self.status)} passed.")
        if self.copy:
            print(record.next_step(self.copy))

    def _judge(self, name: str, answer: Function) -> Verdict:
        verdict = Verdict(FAILED)  # which stands if the learner interrupts the check
        try:
            return (verdict := self.exercises[name].judge(answer))
        finally:
            self.status[name], self.answers[name] = verdict.status, answer
            if self.copy:
                record.write(self.copy, self.lesson, name, verdict.status == PASSED)

    def _named(self, exercise: str | Function) -> Exercise:
        if (name := _name(exercise)) not in self.exercises:
            raise CourseError(
                f"There is no exercise {name!r}. Name your function one of: "
                f"{', '.join(self.exercises)}."
            )
        return self.exercises[name]


def _name(exercise: str | Function) -> str:
    return getattr(exercise, "__name__", str(exercise))


def for_lesson(number: int) -> Sheet:
    """The sheet of one lesson, with the exercises that were finished earlier."""
    here = Path.cwd()
    copy = None if here.name == "solutions" else record.copy_around(here)  # those earn nothing
    for path in (storage.course_folder() / "notebooks" / "checks").glob(f"{number:0>2}_*.py"):
        spec: Any = importlib.util.spec_from_file_location(path.stem, path)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return Sheet(module.EXERCISES, int(number), copy)
    raise CourseError(f"Lesson {number} has no exercises.")
