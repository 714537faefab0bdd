"""A large study on a local Dask cluster, with the extra `cluster`: `python -m benchmarks.cluster [games]`."""

import sys
import time

import joblib
import psutil
from dask.distributed import Client

import cardgames as cg
from benchmarks.studies import peak_megabytes

if __name__ == "__main__":
    games, began = int(sys.argv[1]) if sys.argv[1:] else 10_000_000, time.perf_counter()
    with (
        Client(n_workers=psutil.cpu_count(), threads_per_worker=1, dashboard_address=None) as client,
        joblib.parallel_config(backend="dask"),
    ):
        study = cg.simulate(cg.Bandits52(), "random", games=games, seed=1, progress=False)
        workers = ", ".join(f"{peak:.0f}" for peak in client.run(peak_megabytes).values())
    print(f"{study!r}: {time.perf_counter() - began:.0f} s by the wall clock.")
    print(f"Peak memory: {peak_megabytes():.0f} MB here, and {workers} MB in the workers.")
    print(study.win_rates())
    print(f"With the win rates: {peak_megabytes():.0f} MB. The last game: {study.replay(games - 1)!r}")
