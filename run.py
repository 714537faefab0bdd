"""Run this project with nothing but Python 3.11 or later:

    python run.py tutorial    open the tutorial in JupyterLab
    python run.py app         start the app, which shows no code
    python run.py site FOLDER build a web site that needs nothing installed
    python run.py test        run the tests
    python run.py COMMAND     run any other command in the project's environment

Further arguments are passed on. The first run puts uv into .uv, and uv puts the rest into .venv.
"""

from __future__ import annotations

import ast
import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".uv"

COMMANDS = {
    "tutorial": ["--no-dev", "--directory", str(ROOT), "jupyter", "lab", "notebooks/00_start_here.ipynb"],
    "app": ["--no-dev", "cardgames", "app"],
    "site": ["--no-dev", "--extra", "site", "cardgames", "site"],
    "test": ["--directory", str(ROOT), "pytest", "-n", "2"],
}

# uv does not read pip's configuration, which is where a school sets its mirror, proxy and certificates.
PIP_TO_UV = {
    "index-url": "UV_INDEX_URL",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
LIST_SEPARATORS = {"extra-index-url": " ", "find-links": ",", "trusted-host": " "}


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This needs Python 3.11 or later, and {sys.executable} is {sys.version.split()[0]}.")
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return
    pip = find_pip()
    uv = find_uv(pip)
    environment = {**uv_settings(pip_settings(pip) if pip else {}), **os.environ}
    environment.pop("VIRTUAL_ENV", None)  # or uv warns that it uses .venv instead
    if data := environment.get("CARDGAMES_DATA"):  # each kernel starts in its notebook's folder
        environment["CARDGAMES_DATA"] = str(Path(data).expanduser().absolute())
    command = [uv, "run", "--project", str(ROOT), *COMMANDS.get(arguments[0], arguments[:1]), *arguments[1:]]
    if os.name == "nt":  # where a process cannot be replaced. Ctrl+C reaches the command itself.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=environment))
    os.execve(uv, command, environment)


def find_pip() -> list[str] | None:
    """The command for this Python's pip, or for the copy that comes with its ensurepip."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if not (ensurepip := find_spec("ensurepip")):
        return None
    # Debian and Fedora keep the copy with their other wheels.
    folders = (Path(str(ensurepip.origin)).with_name("_bundled"), Path("/usr/share/python-wheels"))
    wheels = [wheel for folder in folders for wheel in folder.glob("pip-*.whl")]
    return [sys.executable, str(wheels[0] / "pip")] if wheels else None


def find_uv(pip: list[str] | None) -> str:
    own = TOOLS / "bin" / ("uv.exe" if os.name == "nt" else "uv")
    if not own.exists() and pip:
        print(f"The first start installs what the project needs into {ROOT}.", file=sys.stderr, flush=True)
        # A target of its own is allowed even where the system's Python is "externally managed".
        install = [*pip, "install", "--quiet", "--no-user", "--upgrade", "--target", str(TOOLS), "uv"]
        relaxed = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
        if subprocess.call(install, env={**os.environ, **relaxed}):
            sys.exit("pip could not fetch uv, for the reason above. The first start needs the internet.")
    uv = str(own) if own.exists() else shutil.which("uv")
    if not uv:
        sys.exit("This Python has no pip. Install it, on Debian or Ubuntu with: sudo apt install python3-pip")
    return uv


def pip_settings(pip: list[str]) -> dict[str, str]:
    """What `pip install` would use, by the names of its options."""
    listed = subprocess.run([*pip, "config", "list"], capture_output=True, text=True).stdout
    pairs = [line.split("=", 1) for line in listed.splitlines() if "=" in line]
    return {
        key[len(section) :]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # each overrides those before it
        for key, value in pairs
        if key.startswith(section)
    }


def uv_settings(of_pip: dict[str, str]) -> dict[str, str]:
    settings = {"UV_PYTHON_DOWNLOADS": "never", "UV_SYSTEM_CERTS": "1"}
    if not (ROOT / ".venv").exists():  # once made, it is kept whichever Python starts this
        settings["UV_PYTHON"] = sys.executable
    for option, variable in PIP_TO_UV.items():
        value = of_pip.get(option, "")
        if option in LIST_SEPARATORS:
            value = LIST_SEPARATORS[option].join(
                place for place in value.split() if option == "trusted-host" or is_there(place)
            )
        if value:
            settings[variable] = value
    if "UV_EXTRA_INDEX_URL" in settings:
        settings["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip's way: the best version in any index
    return settings


def is_there(place: str) -> bool:
    """pip passes over a missing folder of packages, where uv would stop."""
    address = urlparse(place)
    if address.scheme in ("http", "https"):
        return True
    return Path(url2pathname(address.path) if address.scheme == "file" else place).exists()


if __name__ == "__main__":
    main(sys.argv[1:])
