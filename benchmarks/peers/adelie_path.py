"""Times adelie for benchmarks/core.py. See outside_peers.py for the files that it reads and writes."""

import sys
import time
from pathlib import Path

import adelie
import numpy as np

folder, budget = Path(sys.argv[1]), float(sys.argv[3])
y, lambdas = np.fromfile(folder / "y"), np.fromfile(folder / "lambda")
X = np.fromfile(folder / "X").reshape(-1, len(y)).T
times: list[float] = []
while sum(times) < budget:
    started = time.perf_counter()
    Z = X - X.mean(axis=0)
    Z /= np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
    state = adelie.grpnet(Z, adelie.glm.gaussian(y), lmda_path=lambdas, early_exit=False, progress_bar=False)
    times.append(time.perf_counter() - started)
np.append(min(times), state.devs).tofile(folder / "result")
