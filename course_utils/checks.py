"""Exercises that check themselves. Each lesson's cases are in notebooks/checks/."""

import copy
import importlib.util
import inspect
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from course_utils import storage
from course_utils.errors import CourseError
from course_utils.values import describe, same

PASSED, FAILED, NOT_ATTEMPTED = "passed", "not right yet", "not attempted yet"
Function = Callable[..., Any]


class Verdict(NamedTuple):
    status: str
    detail: str = ""


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write.

    - `name`: what the learner's function is called.
    - `reference`: a right answer.
    - `cases`: the arguments to try, a tuple for each call, simplest first.
    - `hint`: a nudge, shown on request.
    - `mistakes`: what to tell the learner, for each wrong function that we can recognise.
    - `tolerance`: how far a number may be from the reference's.
    - `accept`: where several results are right, `accept(actual, expected, *arguments)` decides.
    - `right` and `wrong`: for the course's own tests, right answers written in other ways, and
      wrong ones that have no name among the mistakes.
    """

    name: str
    reference: Function
    cases: Sequence[tuple[Any, ...]]
    hint: str
    mistakes: Mapping[str, Function]
    tolerance: float = 1e-4
    accept: Callable[..., bool] | None = None
    right: Sequence[Function] = ()
    wrong: Sequence[Function] = ()

    def judge(self, answer: Function) -> Verdict:
        """Try the answer on every case, and report the first that goes wrong."""
        for case in self.cases:
            expected = _call(self.reference, case)
            lines = [f"Input:    {self.name}({', '.join(map(describe, case))})"]
            lines += [f"Expected: {'for example, ' if self.accept else ''}{describe(expected)}"]
            try:
                actual = _call(answer, case)
            except NotImplementedError:
                return Verdict(NOT_ATTEMPTED)
            except Exception as error:
                lines += [f"Raised:   {type(error).__name__}: {error}", *_own_line(answer, error)]
                return Verdict(FAILED, "\n".join(lines))
            if not self._is_right(actual, expected, case):
                lines += [f"Got:      {describe(actual)}", self._diagnose(answer, actual, case)]
                return Verdict(FAILED, "\n".join(lines))
        return Verdict(PASSED, f"Right on all {len(self.cases)} inputs.")

    def _is_right(self, actual: Any, expected: Any, case: tuple[Any, ...]) -> bool:
        with suppress(Exception):  # a result of the wrong kind may not even be comparable
            if self.accept:
                return bool(self.accept(actual, expected, *case))
            return same(actual, expected, self.tolerance)
        return False

    def _diagnose(self, answer: Function, actual: Any, case: tuple[Any, ...]) -> str:
        """Of the known mistakes that give this result, the one most like the answer overall."""

        def agree(wrong: Function, arguments: tuple[Any, ...]) -> bool:
            with suppress(Exception):
                return same(_call(answer, arguments), _call(wrong, arguments), self.tolerance)
            return False

        likeness = {
            message: sum(agree(wrong, other) for other in self.cases)
            for message, wrong in self.mistakes.items()
            if agree(wrong, case)
        }
        if likeness:
            return f"Likely mistake: {max(likeness, key=likeness.__getitem__)}."
        if actual is None:
            return "Likely mistake: the function ends without `return`."
        return f'Work this input out by hand, or ask for exercises.hint("{self.name}").'


def _call(function: Function, case: tuple[Any, ...]) -> Any:
    with warnings.catch_warnings(action="ignore"):  # a division by zero shows in the result
        result = function(*copy.deepcopy(case))  # the function may change its arguments
        return list(result) if isinstance(result, Iterator) else result


def _own_line(answer: Function, error: Exception) -> list[str]:
    """The last line of the learner's own code that ran, and not one deep in a library."""
    own_names = getattr(inspect.unwrap(answer), "__globals__", None)
    frames = [
        step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is own_names
    ]
    return [
        f"In {frame.name}, at line {frame.lineno}: {frame.line}"
        for frame in traceback.StackSummary.extract(iter(frames[-1:]))
    ]


class Sheet:
    """The exercises of one lesson, with a record of how the learner has fared."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self.exercises = {exercise.name: exercise for exercise in exercises}
        self.status = dict.fromkeys(self.exercises, NOT_ATTEMPTED)

    def check(self, answer: Function, name: str | None = None) -> None:
        """Try the learner's function, and print the verdict. Its name picks the exercise."""
        if not callable(answer):
            raise CourseError("Pass the function itself, without calling it: check(my_function).")
        exercise = self._named(name or answer)
        verdict = exercise.judge(answer)
        self.status[exercise.name] = verdict.status
        print(f"{exercise.name}: {verdict.status}.")
        if verdict.detail:
            print(textwrap.indent(verdict.detail, "  "))

    def hint(self, exercise: str | Function) -> None:
        """Print a nudge in the right direction."""
        print(textwrap.fill(self._named(exercise).hint, 88))

    def passed(self, exercise: str | Function) -> bool:
        """Whether the latest check passed, for cells that go on to use the learner's function."""
        return self.status[self._named(exercise).name] == PASSED

    def summary(self) -> None:
        """Print where each exercise stands."""
        for name, status in self.status.items():
            print(f"{name}: {status}")
        print(f"{list(self.status.values()).count(PASSED)} of {len(self.status)} passed.")

    def _named(self, exercise: str | Function) -> Exercise:
        name = getattr(exercise, "__name__", str(exercise))
        if name not in self.exercises:
            raise CourseError(
                f"There is no exercise {name!r}. Name your function one of: "
                f"{', '.join(self.exercises)}."
            )
        return self.exercises[name]


def for_lesson(number: int) -> Sheet:
    """A fresh sheet with the exercises of one lesson."""
    for path in (storage.course_folder() / "notebooks" / "checks").glob(f"{number:0>2}_*.py"):
        spec: Any = importlib.util.spec_from_file_location(path.stem, path)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return Sheet(module.EXERCISES)
    raise CourseError(f"Lesson {number} has no exercises.")
