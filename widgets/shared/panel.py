"""What all panels share: a fixed repr, a picture for saved notebooks, and errors shown in the panel."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets
import traitlets

from cardgames.drawing.web import web_files
from cardgames.support.errors import CardGameError
from cardgames.support.markup import escape
from widgets.shared.jobs import Guard, Jobs

_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
_ERROR_STYLE = (
    "border-left:5px solid var(--jp-error-color1);padding:4px 10px;line-height:1.4;white-space:pre-wrap"
)


def static_files(*names: str) -> str:
    return web_files(*(f"static/{name}" for name in names), package="widgets")


def close_widget(widget: ipywidgets.Widget) -> None:
    """Close a widget with its children, layout and style, which ipywidgets would keep for ever."""
    for child in getattr(widget, "children", ()):
        close_widget(child)
    for part in ("layout", "style"):
        if isinstance(owned := getattr(widget, part, None), ipywidgets.Widget):
            owned.close()
    widget.close()


def guarded_button(label: str, act: Callable[[], None], guard: Guard, style: str = "") -> ipywidgets.Button:
    def clicked(_button: object) -> None:
        with guard():
            act()

    button = ipywidgets.Button(
        description=label, button_style=style, layout={"width": "auto", "min_width": "90px"}
    )
    button.on_click(clicked)
    return button


class _Shell:
    """The part of a panel that does not depend on how it is drawn. `error` is the message on show."""

    error: Any
    model_id: str
    _jobs: Jobs

    def _static_html(self) -> str:
        """What a saved notebook shows in place of the live panel."""
        raise NotImplementedError

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Jupyter swallows what a callback raises, so it goes into the panel instead."""
        try:
            yield
        except CardGameError as error:
            self.error = str(error)
        except Exception as error:
            self.error = f"Something went wrong: {type(error).__name__}: {error}"

    def _bundle(self) -> dict[str, Any]:
        live = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        return {"text/plain": repr(self), "text/html": self._static_html(), _LIVE_WIDGET: live}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Panel(_Shell, anywidget.AnyWidget):
    """A panel drawn by a script. A message {"do": "pick", …} from it calls `_on_pick(…)`."""

    error = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._jobs = Jobs(self._showing_errors)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object = None) -> None:
        with self._showing_errors():
            arguments = dict(message)
            handler = getattr(self, f"_on_{arguments.pop('do')}")
            # The script's own requests, such as for more frames, must not wipe an error off the panel.
            if not arguments.pop("quiet", False):
                self.error = ""
            handler(**arguments)

    def _download(self, name: str, text: str) -> None:
        self.send({"kind": "download", "name": name, "text": text})

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._bundle(), {}

    def close(self) -> None:
        """Stop the panel's work, and free it in the kernel and the browser."""
        if getattr(self, "comm", None) is not None:
            self._jobs.cancel()
            self.layout.close()
        super().close()  # type: ignore[no-untyped-call,unused-ignore]


class PanelBox(_Shell, ipywidgets.VBox):  # type: ignore[misc]  # ipywidgets has no types
    """A panel made of other widgets. `_show` sets what stands under its error line."""

    error = traitlets.Unicode()

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._jobs = Jobs(self._showing_errors)
        self._error_line = ipywidgets.HTML()
        self._owned: list[ipywidgets.Widget] = [self._error_line]
        self.observe(self._show_error, "error")
        self._show()

    def _show(self, *children: ipywidgets.Widget) -> None:
        """Widgets that were once shown are closed with the panel, unless `_discard` closes them sooner."""
        self._owned += [child for child in children if child not in self._owned]
        self.children = (self._error_line, *children)
        self._show_error()

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """For what a user has just asked for: the last error goes, and a new one shows."""
        self.error = ""
        with self._showing_errors():
            yield

    def _button(self, label: str, act: Callable[[], None], style: str = "") -> ipywidgets.Button:
        return guarded_button(label, act, self._answering, style)

    def _discard(self, child: ipywidgets.Widget | None) -> None:
        if child is not None:
            self.children = tuple(shown for shown in self.children if shown is not child)
            self._owned = [owned for owned in self._owned if owned is not child]
            close_widget(child)

    def _show_error(self, _change: object = None) -> None:
        self._error_line.value = (
            f'<div role="alert" style="{_ERROR_STYLE}">{escape(self.error)}</div>' if self.error else ""
        )
        self._error_line.layout.display = None if self.error else "none"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self._bundle()

    def close(self) -> None:
        """Stop the panel's work, and free it and its parts in the kernel and the browser."""
        if getattr(self, "comm", None) is not None:
            self._jobs.cancel()
            for owned in self._owned:
                close_widget(owned)
            self.layout.close()
        super().close()
