"""One exercise, and the verdict on an answer to it."""

import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from course_utils import trials
from course_utils.trials import Endless, Trial
from course_utils.values import describe, is_rounded, kind, leaves, same

PASSED, FAILED, NOT_ATTEMPTED = "passed", "not right yet", "not attempted yet"
Function = Callable[..., Any]
Case = tuple[Any, ...]


class Verdict(NamedTuple):
    status: str
    detail: str = ""


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write.

    - `name`: what the learner's function is called.
    - `reference`: a right answer.
    - `cases`: the arguments to try, a tuple for each call.
    - `hint`: a nudge, shown on request.
    - `mistakes`: what to tell the learner, for each wrong function that we can recognise.
    - `tolerance`: how far a number may be from the reference's.
    - `accept`: where several results are right, `accept(actual, expected, *arguments)` decides.
    - `in_place`: whether an answer may change its arguments.
    - `right` and `wrong`: for the course's own tests, right answers written in other ways, and
      wrong ones that have no name among the mistakes.
    - `harmless`: for the same tests, each small change to the solution that leaves it right,
      with the reason.
    """

    name: str
    reference: Function
    cases: Sequence[Case]
    hint: str
    mistakes: Mapping[str, Function]
    tolerance: float = 1e-4
    accept: Callable[..., bool] | None = None
    in_place: bool = False
    right: Sequence[Function] = ()
    wrong: Sequence[Function] = ()
    harmless: Mapping[str, str] = field(default_factory=dict)

    def judge(self, answer: Function, seconds: float = 5) -> Verdict:
        """Try the answer on every case, and report the smallest that goes wrong.

        A call may take `seconds`, and ten times what the reference takes.
        """
        cases = sorted(self.cases, key=lambda case: len(self._call_text(case)))
        wanted = [trials.run(self.reference, case, 600) for case in cases]
        got = []
        for case, right in zip(cases, wanted):
            got.append(trial := trials.run(answer, case, seconds + 10 * right.seconds))
            if isinstance(trial.error, NotImplementedError):
                return Verdict(NOT_ATTEMPTED)
            if isinstance(trial.error, Endless):
                break
        for case, right, trial in zip(cases, wanted, got):
            if not self._is_right(trial, right, case):
                example = "for example, " if self.accept else ""
                lines = [f"Input:    {self._call_text(case)}"]
                lines += [f"Expected: {example}{describe(right.result)}", *_outcome(answer, trial)]
                lines += [] if trial.error else [self._diagnose(cases, wanted, got)]
                return Verdict(FAILED, "\n".join(lines))
        for case, trial in zip(cases, got):
            if trial.changed and not self.in_place:
                advice = "The result is right, but the function changes its input. Work on a copy."
                lines = [f"Input:    {self._call_text(case)}", "Expected: the input stays as it is"]
                return Verdict(FAILED, "\n".join([*lines, advice]))
        return Verdict(PASSED, f"Right on all {len(cases)} inputs.")

    def _call_text(self, case: Case) -> str:
        return f"{self.name}({', '.join(map(describe, case))})"

    def _is_right(self, trial: Trial, right: Trial, case: Case) -> bool:
        if right.error:
            raise right.error  # a fault of the course, and not of the learner
        with suppress(Exception):  # a result of the wrong kind may not even be comparable
            if self.accept and not trial.error:
                return bool(self.accept(trial.result, right.result, *case))
            return not trial.error and same(trial.result, right.result, self.tolerance)
        return False

    def _diagnose(self, cases: list[Case], wanted: list[Trial], got: list[Trial]) -> str:
        """A cause is named only if it explains what the answer did on every case."""

        def always(test: Callable[[Any, Any], bool], others: list[Trial]) -> bool:
            with suppress(Exception):
                return len(got) == len(others) and all(
                    bool(a.error and b.error) if a.error or b.error else test(a.result, b.result)
                    for a, b in zip(got, others)
                )
            return False

        def equal(a: Any, b: Any) -> bool:
            return same(a, b, self.tolerance)

        for message, wrong in self.mistakes.items():
            if always(equal, [trials.run(wrong, case, 5) for case in cases]):
                return f"Likely mistake: {message}."
        if all(trial.result is None for trial in got):
            return "Likely mistake: the function ends without `return`."
        if always(lambda a, b: equal(a, b) or is_rounded(a, b), wanted):
            return "Only the rounding is wrong. Return the numbers with all their digits."
        if always(lambda a, b: any(equal(part, leaves(b)[0]) for part in leaves(a)), wanted):
            kinds = ((kind(b.result), kind(a.result)) for a, b in zip(got, wanted))
            if differing := next((pair for pair in kinds if pair[0] != pair[1]), None):
                return "The values are right, but not the type: return {}, not {}.".format(
                    *differing
                )
        return f'Work this input out by hand, or ask for exercises.hint("{self.name}").'


def _outcome(answer: Function, trial: Trial) -> list[str]:
    """What came, or else what went wrong and the last line of the learner's own code that ran."""
    if not (error := trial.error):
        return [f"Got:      {describe(trial.result)}"]
    own_names = getattr(inspect.unwrap(answer), "__globals__", None)
    frames = [
        step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is own_names
    ]
    places = [
        f"In {frame.name}, at line {frame.lineno}: {frame.line}"
        for frame in traceback.StackSummary.extract(iter(frames[-1:]))
    ]
    if isinstance(error, Endless):
        return ["Stopped:  it did not finish. Is there a loop that never ends?", *places]
    return [f"Raised:   {type(error).__name__}: {error}", *places]
