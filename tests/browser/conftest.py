"""One JupyterLab and one Chromium serve all the browser tests."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS, chromium, find_chromium, running_lab

expect.set_options(timeout=PATIENCE_MS / 3)


# Playwright keeps an event loop running, which must end before other tests start theirs.
@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        pytest.skip("Chromium is not installed: put chromium or google-chrome on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def shared_lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), browser) as started:
        yield started


@pytest.fixture
def lab(shared_lab):
    """The running Lab. A test fails if one of our scripts threw an error during it."""
    shared_lab.script_errors.clear()
    # Or a panel would bring back another test's comments, branches and answers.
    shutil.rmtree(shared_lab.data_folder, ignore_errors=True)
    yield shared_lab
    assert not [error for error in shared_lab.script_errors if "blob:" in error]


@pytest.fixture
def laptop_lab(lab):
    """Lab as it opens on a school laptop, with its file browser."""
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    yield lab
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.set_viewport_size(size)
