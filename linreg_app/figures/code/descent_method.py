"""Code for descent's four steps, its false valleys and its cost."""

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import literal, plain_snippet, prints, snippet
from linreg_app.figures.variables import Selection
from linreg_core import Descent
from linreg_core.teaching import solver_costs, valleys


def procedure(pair: Selection, standardized: bool, run: Descent, rate: float, tol: float) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        "x = (x - x.mean()) / x.std()" if standardized else "",
        "Xb = np.column_stack([np.ones(len(x)), x])",
        f"theta, rate, epsilon = {literal(run.path[0])}, {literal(rate)}, {literal(tol)}",
        "while True:" if run.status == "converged" else f"for _ in range({run.steps}):",
        "    gradient = Xb.T @ (Xb @ theta - y) / len(y)  # 1",
        "    distance = rate * gradient  # 2",
        "    if (np.abs(distance) < epsilon).all():  # 3",
        "        break",
        "    theta = theta - distance  # 4",
        prints(J="((Xb @ theta - y) ** 2).mean() / 2"),
    )


def false_valleys(start: float) -> Snippet:
    return plain_snippet(
        f"x, best = np.linspace(0, {valleys.X[-1]:g}, {len(valleys.X)}), {valleys.TRUE_THETA:g}",
        f"wave = line = {literal(start)}",
        f"for _ in range({valleys.STEPS}):",
        "    misses = np.sin(wave * x) - np.sin(best * x)",
        f"    wave -= {valleys.WAVE.rate} * (misses * np.cos(wave * x) * x).mean()",
        "    misses = line * x - best * x",
        f"    line -= {valleys.LINE.rate} * (misses * x).mean()",
        prints(wave="wave", line="line"),
    )


def cost(rows: float, features: float, steps: float) -> Snippet:
    return plain_snippet(
        f"m, n, steps = {literal(rows)}, {literal(features)}, {literal(steps)}",
        f"p, per_second = n + 1, {solver_costs.OPERATIONS_PER_SECOND:g}",
        "normal = m * p**2 + p**3 / 3  # form X.T @ X, then solve",
        "descent = steps * 4 * m * p  # X @ theta and X.T @ misses, in every step",
        "seconds = np.array([normal, descent], float) / per_second",
        f"memory = {solver_costs.BYTES_PER_NUMBER} * np.array([p**2, 2 * p], float)",
        prints(seconds="seconds", bytes="memory"),
    )
