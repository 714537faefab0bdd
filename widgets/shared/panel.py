"""The thin shell that makes a controller a Jupyter widget, with a picture for the saved notebook."""

from __future__ import annotations

import json
from functools import partial
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets

from cardgames.support.markup import escape
from widgets.shared.controller import Controller
from widgets.shared.host import Host
from widgets.shared.jobs import in_turn

_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"

# The picture and the widget are two outputs, because JupyterLab shows nothing but an error for a saved
# widget whose kernel is gone. Whichever of the two has nothing to add is hidden.
_WIDGET = ".lm-Panel.jp-OutputArea-output"
_STILL_STYLE = (
    f".jp-OutputArea-child:has(.cg-still):has(+* :is(.cg-panel,{_WIDGET}.lm-mod-hidden)),"
    f".jp-OutputArea-child:has(.cg-still)+:has({_WIDGET}):not(:has(.cg-panel))"
    "{display:none!important}"
)


def _built(name: str) -> str:
    return files("widgets").joinpath("static", name).read_text(encoding="utf-8")


class _Line(ipywidgets.Widget):  # type: ignore[misc]  # ipywidgets has no types
    """Carries a panel's messages. anywidget drops all of its own if a script takes over 2 s to load.

    They go as JSON text, because JupyterLite's kernel loses None on the way.
    """

    snapshot = traitlets.Any().tag(sync=True, to_json=lambda _, line: json.dumps(line.host.snapshot()))

    def __init__(self, root: Controller[Any]) -> None:
        self.host = Host(root, self._deliver)
        self._is_heard = False
        super().__init__()
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        self._is_heard = True
        answer = partial(self.host.receive, json.loads(message["json"]))
        in_turn(answer) if in_turn else answer()

    def _deliver(self, message: dict[str, Any]) -> None:
        # Until a script listens, a message would be lost, and the first paint would show the past.
        if self._is_heard:
            self.send({"json": json.dumps(message)})
        else:
            self.send_state("snapshot")


class Panel(anywidget.AnyWidget):
    """`error` is the message on show, if there is one."""

    _esm = _built("panels.js")
    _css = _built("panels.css")
    _line = traitlets.Instance(_Line).tag(sync=True, **ipywidgets.widget_serialization)
    _place = traitlets.Unicode("notebook").tag(sync=True)
    _invitation = "This is a picture. Run this cell to bring it to life."

    error = traitlets.Unicode()

    def __init__(self, root: Controller[Any], **traits: Any) -> None:
        super().__init__(_line=_Line(root), **traits)
        root.watchers.append(self._follow)
        self._follow()

    def _follow(self) -> None:
        """Bring the widget's traits up to date with its controller."""
        self.error = self._line.host.error

    def _static_html(self) -> str:
        """What a saved notebook shows in place of the live panel."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        invitation = f"<p><i>{escape(self._invitation)}</i></p>"
        still = f'<div class="cg-still"><style>{_STILL_STYLE}</style>{invitation}{self._static_html()}</div>'
        live = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        return {"text/plain": repr(self), "text/html": still, _LIVE_WIDGET: live}, {}

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        bundle, _ = self._repr_mimebundle_()
        live = {_LIVE_WIDGET: bundle.pop(_LIVE_WIDGET)}
        for output in (bundle, live):
            publish_display_data(output)  # type: ignore[no-untyped-call]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def close(self) -> None:
        """Stop the panel's work, and free it in the kernel and the browser."""
        if getattr(self, "comm", None) is not None:
            host = self._line.host
            host.close()
            host.root.watchers.remove(self._follow)
            host.root.close()
            self._line.close()
            self.layout.close()
        super().close()  # type: ignore[no-untyped-call,unused-ignore]
