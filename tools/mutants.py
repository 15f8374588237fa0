"""Make small changes to each solution by program, and list those that its check lets pass.

Usage: python -m tools.mutants [NN ...]

A survivor needs a new case, or else an entry in the exercise's `harmless`.
"""

import ast
import contextlib
import copy
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from course_utils import checks
from course_utils.exercise import PASSED
from tools import exercises, notebooks

OPERATORS = """
Add:Sub Sub:Add Mult:Div Mult:Add Div:Mult Div:FloorDiv FloorDiv:Div Pow:Mult Mod:FloorDiv
BitAnd:BitOr BitOr:BitAnd And:Or Or:And Lt:LtE Lt:Gt LtE:Lt LtE:GtE Gt:GtE Gt:Lt GtE:Gt GtE:LtE
Eq:NotEq Eq:GtE Eq:LtE NotEq:Eq In:NotIn NotIn:In Is:IsNot IsNot:Is
""".split()
NAMES = """
min:max max:min argmin:argmax argmax:argmin minimum:maximum maximum:minimum sum:mean mean:sum
mean:median mean:max any:all all:any log:log2 log2:log sqrt:abs std:var zeros:ones floor:ceil
ceil:floor append:extend lower:upper startswith:endswith
""".split()


def _swaps(table: list[str], name: str) -> list[str]:
    return [pair.partition(":")[2] for pair in table if pair.startswith(f"{name}:")]


def _changes(node: Any, parameters: list[str]) -> Iterator[Any]:
    """What could stand in the place of one node."""

    def but(**fields: Any) -> Any:
        vars(changed := copy.copy(node)).update(fields)
        return changed

    def operators(operator: Any) -> list[Any]:
        return [getattr(ast, name)() for name in _swaps(OPERATORS, type(operator).__name__)]

    match node:
        case ast.Constant(value=bool(value)):
            yield but(value=not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (but(value=value + 1), but(value=value - 1))
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (but(op=operator) for operator in operators(node.op))
            yield from [node.left, node.right] if isinstance(node, ast.BinOp) else []
            yield from getattr(node, "values", [])
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.MatMult):
                yield ast.Call(ast.Name("abs", ast.Load()), [node], [])
        case ast.Compare():
            yield from (but(ops=[operator, *node.ops[1:]]) for operator in operators(node.ops[0]))
        case ast.UnaryOp():
            yield node.operand
        case ast.Name(ctx=ast.Load()):
            others = parameters if node.id in parameters else _swaps(NAMES, node.id)
            yield from (but(id=name) for name in others if name != node.id)
        case ast.Attribute():
            yield from (but(attr=name) for name in _swaps(NAMES, node.attr))
            yield from [node.value] if node.attr == "T" else []
        case ast.Call():
            yield from (a for a in node.args[:1] if not isinstance(a, ast.Starred))  # forgotten
            yield from [node.func.value] if isinstance(node.func, ast.Attribute) else []
            for keyword in node.keywords:
                yield but(keywords=[other for other in node.keywords if other is not keyword])
        case ast.Slice():
            for end in ("lower", "upper"):
                if bound := getattr(node, end):
                    yield but(**{end: None})
                    yield but(**{end: ast.BinOp(bound, ast.Add(), ast.Constant(1))})
        case ast.If() | ast.IfExp():
            yield from (but(test=ast.Constant(value)) for value in (True, False))
        case ast.comprehension(ifs=[_, *rest]):
            yield but(ifs=rest)
        case ast.Break() | ast.Continue():
            yield ast.Continue() if isinstance(node, ast.Break) else ast.Break()
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Continue):
        yield ast.Pass()


def mutants(function: ast.FunctionDef) -> dict[str, str]:
    """The source of each changed function, by a name such as "return a + b", its changed line."""
    parameters, found = [argument.arg for argument in function.args.args], {}
    original = ast.unparse(function).splitlines()
    for parent in list(ast.walk(function)):
        for field, value in ast.iter_fields(parent):
            holder = value if isinstance(value, list) else vars(parent)
            for key in range(len(value)) if isinstance(value, list) else [field]:
                node = holder[key]  # type: ignore[index]
                for change in _changes(node, parameters):
                    holder[key] = change  # type: ignore[index]
                    source = ast.unparse(function)
                    holder[key] = node  # type: ignore[index]
                    for old, new in zip(original, source.splitlines()):
                        if old != new:
                            found[f"no {old.strip()}" if "pass" in new.split() else new.strip()] = (
                                source
                            )
                            break
    return found


def survivors(path: Path) -> dict[str, tuple[int, list[str]]]:
    """For each exercise of a solutions notebook: how many mutants it has, and those that pass."""
    sheet, names, result = checks.for_lesson(int(path.name[:2])), {}, {}  # type: ignore[var-annotated]
    cells = [cell for cell in notebooks.read(path).cells if cell.cell_type == "code"]
    for cell in cells:
        tree = ast.parse(TransformerManager().transform_cell(cell.source))
        for statement in tree.body:  # what an answer may rest on; the demonstrations are not run
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.Assign):
                with contextlib.suppress(NameError), contextlib.redirect_stdout(io.StringIO()):
                    exec(ast.unparse(statement), names)
            is_answer = isinstance(statement, ast.FunctionDef) and statement.name in sheet.exercises
            if is_answer and exercises.SOLUTION.search(cell.source):
                exercise = sheet.exercises[statement.name]
                assert exercise.judge(names[exercise.name]).status == PASSED, exercise.name
                changed, passing = mutants(statement), []
                for name, source in changed.items():
                    exec(source, trial := dict(names))
                    if exercise.judge(trial[exercise.name], seconds=0.5).status == PASSED:
                        passing.append(name)
                result[exercise.name] = len(changed), passing
    return result


def main() -> None:
    os.environ["KERAS_BACKEND"] = "jax"
    total = refused = harmless = 0
    for path in notebooks.find(notebooks.SOLUTIONS, sys.argv[1:]):
        sheet = checks.for_lesson(int(path.name[:2]))
        for name, (count, passing) in survivors(path).items():
            known = set(sheet.exercises[name].harmless)
            total, refused = total + count, refused + count - len(passing)
            harmless += len(known.intersection(passing))
            for mutant in sorted(known.symmetric_difference(passing)):
                fault = (
                    "is listed as harmless, but does not pass" if mutant in known else "survives"
                )
                print(f"{path.name[:2]} {name} {fault}: {mutant}")
    print(f"{total} mutants: {refused} refused, {harmless} harmless.")
    raise SystemExit(total != refused + harmless)


if __name__ == "__main__":
    main()
