"""Lasso solvers that cannot run in this process: glmnet is in R, and adelie needs an older numpy.

A peer's script reads X (column by column), y, lambda and folds as raw float64 files from a folder, and times
itself. It writes `result`: its best seconds, then for each lambda the R² of a path or the held-out error.
"""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

import linreg_core as core
from linreg_core.arrays import Array

SCRIPTS = Path(__file__).parent / "peers"


@dataclass
class Peer:
    name: str
    program: str
    probe: tuple[str, str]
    script: str
    advice: str

    @cached_property
    def is_present(self) -> bool:
        try:
            return not subprocess.run([self.program, *self.probe], capture_output=True).returncode
        except OSError:
            return False

    def run(self, task: str, X: Array, y: Array, alphas: Array, seconds: float) -> tuple[float, Array]:
        """Repeat "path" or "cv" for about that long, at our α and on our folds."""
        with tempfile.TemporaryDirectory() as folder:
            inputs = {"X": X.T, "y": y, "lambda": alphas / 2, "folds": core.fold_labels(len(y))}
            for name, values in inputs.items():
                np.ascontiguousarray(values, dtype=float).tofile(Path(folder, name))
            subprocess.run([self.program, str(SCRIPTS / self.script), folder, task, str(seconds)], check=True)
            result = np.fromfile(Path(folder, "result"))
        return float(result[0]), result[1:]


GLMNET = Peer(
    "glmnet",
    os.environ.get("RSCRIPT", "Rscript"),
    ("-e", "library(glmnet)"),
    "glmnet.R",
    "set RSCRIPT to an Rscript that has it (r-glmnet on conda-forge)",
)
ADELIE = Peer(
    "adelie",
    os.environ.get("ADELIE_PYTHON", "python3"),
    ("-c", "from adelie import grpnet"),
    "adelie_path.py",
    "set ADELIE_PYTHON to the Python of an environment that has it",
)
