"""Code for descent's four steps, its false valleys and its cost."""

from linreg_app.figures.descent.cost import BYTES, SECONDS, unit_for
from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import literal, plain_snippet, prints, snippet
from linreg_app.figures.variables import Selection
from linreg_core.arrays import Array
from linreg_core.teaching import solver_costs, valleys


def procedure(
    pair: Selection, standardized: bool, start: Array, rate: float, tol: float, rounds: int
) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        "x = (x - x.mean()) / x.std()" if standardized else "",
        "Xb = np.column_stack([np.ones(len(x)), x])",
        f"theta, rate, epsilon = {literal(start)}, {literal(rate)}, {literal(tol)}",
        f"for _ in range({rounds}):  # the rounds so far",
        "    gradient = Xb.T @ (Xb @ theta - y) / len(y)  # 1",
        "    distance = rate * gradient  # 2",
        "    if (np.abs(distance) < epsilon).all():  # 3",
        "        break",
        "    theta = theta - distance  # 4",
        prints(J="((Xb @ theta - y) ** 2).mean() / 2"),
    )


def false_valleys(start: float, steps: int) -> Snippet:
    return plain_snippet(
        f"x, best = np.linspace(0, {valleys.X[-1]:g}, {len(valleys.X)}), {valleys.TRUE_THETA:g}",
        f"wave = line = {literal(start)}",
        f"for _ in range({steps}):",
        "    misses = np.sin(wave * x) - np.sin(best * x)",
        f"    wave -= {valleys.WAVE.rate} * (misses * np.cos(wave * x) * x).mean()",
        "    misses = line * x - best * x",
        f"    line -= {valleys.LINE.rate} * (misses * x).mean()",
        prints(wave="wave", line="line"),
    )


def cost(rows: float, features: float, steps: float) -> Snippet:
    """It prints each result in the unit that the read-out has."""
    costs = (
        solver_costs.normal_equation_cost(rows, features),
        solver_costs.descent_cost(rows, features, steps),
    )
    shown = {}
    for name, found in zip(("normal", "descent"), costs, strict=True):
        time, memory = unit_for(float(found.seconds), SECONDS), unit_for(float(found.memory), BYTES)
        shown[f"{name}_{time}"] = f"{name}_seconds / {SECONDS[time]:.8g}"
        shown[f"{name}_{memory}"] = f"{name}_bytes / {BYTES[memory]:g}"
    return plain_snippet(
        f"m, n, steps = {literal(rows)}, {literal(features)}, {literal(steps)}",
        f"per_second, size = {solver_costs.OPERATIONS_PER_SECOND:g}, {solver_costs.BYTES_PER_NUMBER}",
        "p = n + 1.0",
        "normal_seconds = (m * p**2 + p**3 / 3) / per_second  # form X.T @ X, then solve",
        "descent_seconds = steps * 4 * m * p / per_second  # X @ theta and X.T @ misses, in every step",
        "normal_bytes, descent_bytes = size * p**2, size * 2 * p",
        *(prints(**{label: value}) for label, value in shown.items()),
    )
