"""A class comes to the app, works and goes: `python -m benchmarks.classroom [BROWSERS]`. Linux only."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.browser.lab import chromium
from tests.browser.served import open_app, running_app, work


def report(moment, app):
    """Proportional set size, in which memory that the kernels share counts once."""
    family = [app.process, *app.process.children(recursive=True)]
    megabytes = sum(process.memory_full_info().pss for process in family) / 1e6
    print(f"{moment}: {len(app.kernels())} kernels, {megabytes:,.0f} MB", flush=True)


def main(browsers):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ["CARDGAMES_DATA"] = str(Path(folder, "data"))
        with running_app(Path(folder)) as app:
            report("Before", app)
            pages, waits = [], []
            for number in range(browsers):
                start = time.perf_counter()
                pages.append(open_app(browser.new_context().new_page(), app.address))
                waits.append(time.perf_counter() - start)
                work(pages[-1], f"Learner {number}")
            print(
                f"The first page shows in {statistics.median(waits):.1f} s, and at worst {max(waits):.1f} s"
            )
            report(f"With {browsers} browsers open", app)
            start = time.perf_counter()
            for page in pages:
                page.close()
            app.wait_for_kernels(0)
            report(f"{time.perf_counter() - start:.0f} s after the first one closes", app)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
