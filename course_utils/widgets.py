"""Interactive views that work in the notebook and in the slideshow."""

import base64
import html
import inspect
import warnings
from collections.abc import Callable
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
import pandas as pd

from course_utils import plots, tables
from course_utils.errors import CourseError, CourseWarning


class View(ipywidgets.VBox):
    """Controls, above the picture, table or sentence that a function makes of their values."""

    def __init__(self, function: Callable[..., Any], controls: dict[str, Any]) -> None:
        self.function = function
        self.controls = controls
        self.picture = ipywidgets.Image(layout={"max_width": "100%", "align_self": "flex-start"})
        self.words = ipywidgets.HTML().add_class("jp-RenderedHTMLCommon")
        row = ipywidgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.picture, self.words])
        self.redraw()
        for control in self.controls.values():
            control.observe(self.redraw, "value")

    def redraw(self, _change: object = None) -> None:
        """Call the function with the controls' present values, and show what it gives."""
        already_open = set(plt.get_fignums())
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                result = self.function(**self.values())
            except CourseError as error:  # an unknown word, say: its message has the suggestions
                result = str(error)
        notes = [str(note.message) for note in caught if note.category is CourseWarning]
        drawn = [plots.png(plt.figure(n)) for n in plt.get_fignums() if n not in already_open]
        self.picture.value = drawn[-1] if drawn else b""
        self.picture.layout.display = None if drawn else "none"
        parts = [part for part in [result, *dict.fromkeys(notes)] if part is not None]
        self.words.value = "<br>".join(map(_as_html, parts))

    def values(self) -> dict[str, Any]:
        """What the controls hold, with no spaces around a text. An empty box asks to be filled."""
        values = {name: control.value for name, control in self.controls.items()}
        for name, control in self.controls.items():
            if isinstance(control, ipywidgets.Text):
                values[name] = control.value.strip()
                if not values[name]:
                    raise CourseError(f'Type in the box "{control.description}", and press Enter.')
        return values

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The view, with its first result as an example for slides that have no kernel."""
        shown = {
            name: getattr(control, "label", control.value)
            for name, control in self.controls.items()
        }
        settings = " · ".join(f"{self.controls[name].description}: {shown[name]}" for name in shown)
        picture = base64.b64encode(self.picture.value).decode()
        parts = {"text/plain": settings, "image/png": picture, "text/html": self.words.value}
        example = [{kind: part} for kind, part in parts.items() if part]
        return super()._repr_mimebundle_(**options), {"example": example}

    def __repr__(self) -> str:
        return f"Run this cell for an interactive view with: {', '.join(self.controls)}."


def _as_html(result: Any) -> str:
    if isinstance(result, pd.DataFrame | pd.Series):
        return tables.to_html(result)
    return tables.as_text(html.escape(str(result))).replace("\n", "<br>")


def live(function: Callable[..., Any], **controls: Any) -> View:
    """Call `function` again whenever a control changes, and show the result.

    A string gives a text box, `(low, high)` or `(low, high, step)` a slider, a list a menu and a
    boolean a tick box; an ipywidgets control is used as it is. A slider or menu starts at the
    function's default for that argument, if it has one. The view shows the figure that the
    function draws, and the table or sentence that it returns, always as plain text.

    >>> view = live(lambda word: word.upper(), word="<b>")
    >>> view.words.value
    '&lt;B&gt;'
    """
    defaults = inspect.signature(function).parameters
    made = {name: _control(name, value) for name, value in controls.items()}
    for name, control in made.items():
        if name in defaults and defaults[name].default is not inspect.Parameter.empty:
            control.value = defaults[name].default
    return View(function, made)


def _control(name: str, value: Any) -> ipywidgets.ValueWidget:
    if isinstance(value, ipywidgets.ValueWidget):
        control = value
    else:
        control = ipywidgets.interactive.widget_from_abbrev(value)
        if control is None:
            raise CourseError(f"{name}={value!r} is not a string, a range, a list or a boolean.")
        control.continuous_update = False  # on Enter or on release, not at every key or pixel
        is_sentence = isinstance(value, str) and " " in value
        width = "95%" if is_sentence else "11em" if isinstance(value, str) else "auto"
        control.layout = {"width": width, "min_width": "20em" if isinstance(value, tuple) else None}
    control.description = control.description or name.replace("_", " ")
    control.layout.margin = "2px 16px 2px 0"
    control.style.description_width = "initial"
    return control
