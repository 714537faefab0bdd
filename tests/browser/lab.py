"""A real JupyterLab on this machine's loopback, and Chromium to drive it. Tests and benchmarks share this."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

PATIENCE_MS = 90_000
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_LAB_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
_KERNEL_IS_IDLE = """name => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    const isReady = kernel?.connectionStatus === "connected" && kernel.status === "idle";
    return isReady && panel.context.path === name;
}"""


def find_chromium():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_CHROMIUM_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def running_lab(folder, browser):
    """JupyterLab with its notebooks, settings and user data all inside `folder`."""
    folder, token = Path(folder), secrets.token_hex(16)
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "CARDGAMES_DATA"]
    environment = (
        os.environ | {name: str(folder / name.lower()) for name in places} | {"JUPYTER_TOKEN": token}
    )
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    (folder / "work").mkdir()
    # Otherwise a question about news covers a corner of the page.
    settings = folder / "jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with (folder / "lab.log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *_LAB_FLAGS]
        server = subprocess.Popen(command, cwd=folder / "work", env=environment, stdout=log, stderr=log)
    try:
        page = browser.new_context(viewport={"width": 1280, "height": 1500}).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{_address(folder, server)}lab?reset&token={token}")
        yield Lab(page, folder)
    finally:
        server.terminate()
        server.wait()


def _address(folder, server):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for info in (folder / "jupyter_runtime_dir").glob("jpserver-*.json"):
            # The file is written a moment before the server listens.
            with suppress(ValueError, OSError):
                running = json.loads(info.read_text())
                socket.create_connection(("127.0.0.1", running["port"])).close()
                return running["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(folder / 'lab.log').read_text()}")


class Lab:
    """One page with one kernel. `run` replaces the notebook's only cell, so that tests start quickly."""

    def __init__(self, page, folder):
        self.page = page
        self.work = folder / "work"
        self.data_folder = folder / "cardgames_data"
        self.script_errors = []
        self._numbers = count()
        page.on("pageerror", lambda error: self.script_errors.append(error.stack or str(error)))
        page.wait_for_function("window.jupyterapp")
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.new_notebook()

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => void await jupyterapp.commands.execute(name, args)", [name, arguments]
        )

    def new_notebook(self):
        """An empty notebook with a fresh kernel."""
        self._scratch = f"scratch-{next(self._numbers)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=KERNEL)
        nbformat.write(notebook, self.work / self._scratch)
        self.open(self._scratch)

    def open(self, name):
        """Show a notebook of the work folder, and return its element."""
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(_KERNEL_IS_IDLE, arg=name)
        return self.page.locator(f"#{self.page.evaluate('jupyterapp.shell.currentWidget.id')}")

    def close_notebook(self):
        """End the open notebook's kernel, and close it without saving."""
        self.page.evaluate(
            """async () => {
                const panel = jupyterapp.shell.currentWidget;
                await panel.sessionContext.shutdown();
                panel.dispose();
            }"""
        )

    def run(self, code):
        """Run code as the scratch notebook's cell, and return the cell's output area."""
        notebook = self.open(self._scratch)
        self.page.evaluate(
            """code => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = 0;
                notebook.activeCell.model.sharedModel.setSource(code);
            }""",
            code,
        )
        self.command("notebook:run-cell")
        output = notebook.locator(".jp-Cell-outputArea").first
        failure = output.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not failure.count(), failure.first.inner_text()
        return output

    def value(self, expression):
        """The JSON-able value of a Python expression in the kernel."""
        reply = self.page.evaluate(
            """async expression => {
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                const request = { code: "", silent: true, user_expressions: { expression } };
                return (await kernel.requestExecute(request).done).content.user_expressions.expression;
            }""",
            f"__import__('json').dumps({expression}).encode().hex()",
        )
        assert reply["status"] == "ok", reply
        return json.loads(bytes.fromhex(reply["data"]["text/plain"].strip("'")))

    def wait_for_value(self, expression, expected):
        """Messages from a panel reach the kernel a little after the click."""
        deadline = time.monotonic() + PATIENCE_MS / 3000
        while (found := self.value(expression)) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        assert found == expected

    def set_theme(self, theme):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
