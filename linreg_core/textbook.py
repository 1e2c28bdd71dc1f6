"""The course's formulas in plain numpy, to be read and copied. The views show these functions as they stand.

Each function needs only `np`. X has m rows and n features, y has m values, and θ = (θ₀, w) is the intercept
followed by the coefficients. They check no input, and lose digits on nearly dependent columns: the rest of
`linreg_core` computes the same numbers safely and faster.
"""

import numpy as np


def pearson_r(x: np.ndarray, y: np.ndarray) -> float:
    """r = Cov(x, y) / (σx·σy)"""
    m = len(x)
    dx, dy = x - x.mean(), y - y.mean()
    covariance = (dx * dy).sum() / (m - 1)
    sigma_x = np.sqrt((dx**2).sum() / (m - 1))
    sigma_y = np.sqrt((dy**2).sum() / (m - 1))
    return float(covariance / (sigma_x * sigma_y))


def fit_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """θ₁ = Sxy / Sxx,  θ₀ = ȳ − θ₁·x̄"""
    dx, dy = x - x.mean(), y - y.mean()
    slope = (dx * dy).sum() / (dx**2).sum()
    intercept = y.mean() - slope * x.mean()
    return np.array([intercept, slope])


def predict(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """ŷ = Xb·θ"""
    Xb = np.column_stack([np.ones(len(X)), X])
    return Xb @ theta


def loss(y: np.ndarray, predicted: np.ndarray) -> float:
    """J = Σ (y − ŷ)² / 2m"""
    return float(((y - predicted) ** 2).sum() / (2 * len(y)))


def r_squared(y: np.ndarray, predicted: np.ndarray) -> float:
    """R² = 1 − Σ (y − ŷ)² / Σ (y − ȳ)²"""
    rss = ((y - predicted) ** 2).sum()
    tss = ((y - y.mean()) ** 2).sum()
    return float(1 - rss / tss)


def normal_equation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """XbᵀXb·θ = Xbᵀy"""
    Xb = np.column_stack([np.ones(len(X)), X])
    return np.linalg.solve(Xb.T @ Xb, Xb.T @ y)


def standard_errors(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """SE(θ) = √diag(σ²·(XbᵀXb)⁻¹),  σ² = RSS / (m − n − 1)"""
    Xb = np.column_stack([np.ones(len(X)), X])
    rss = ((y - Xb @ theta) ** 2).sum()
    variance = rss / (len(y) - len(theta))
    return np.sqrt(variance * np.diag(np.linalg.inv(Xb.T @ Xb)))


def gradient_descent(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """θ ← θ − rate·∇J,  ∇J = Xbᵀ(Xb·θ − y) / m"""
    Xb = np.column_stack([np.ones(len(X)), X])
    for _ in range(steps):
        gradient = Xb.T @ (Xb @ theta - y) / len(y)
        theta = theta - rate * gradient
    return theta


def stochastic_descent(
    X: np.ndarray,
    y: np.ndarray,
    theta: np.ndarray,
    rate: float,
    steps: int,
    batch_size: int,
    seed: int = 0,
    momentum: float = 0,
) -> np.ndarray:
    """θ ← θ − rate·∇J + momentum·(the last update), with ∇J from a few rows at a time"""
    Xb = np.column_stack([np.ones(len(X)), X])
    random, waiting, update = np.random.default_rng(seed), np.arange(0), 0 * theta
    for _ in range(steps):
        if len(waiting) == 0:
            waiting = random.permutation(len(y))
        rows, waiting = waiting[:batch_size], waiting[batch_size:]
        gradient = Xb[rows].T @ (Xb[rows] @ theta - y[rows]) / len(rows)
        update = momentum * update - rate * gradient
        theta = theta + update
    return theta


def standardize(X: np.ndarray, train: np.ndarray) -> np.ndarray:
    """z = (x − μ) / σ, with μ and σ from the training rows"""
    mean, sigma = train.mean(axis=0), train.std(axis=0)
    constant = np.ptp(train, axis=0) == 0
    return (X - mean) / np.where(constant, 1, sigma)


def ridge(X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """min J + (α/2)·‖w‖₂²:  (XᵀX / m + α·I)·w = Xᵀy / m, with X and y centred"""
    m, n = X.shape
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    w = np.linalg.solve(Xc.T @ Xc / m + alpha * np.eye(n), Xc.T @ yc / m)
    return np.append(y.mean() - X.mean(axis=0) @ w, w)


def lasso(X: np.ndarray, y: np.ndarray, alpha: float, sweeps: int = 1000) -> np.ndarray:
    """min J + (α/2)·‖w‖₁:  wⱼ ← sign(c)·max(|c| − α/2, 0) / σⱼ², one j at a time"""
    m, n = X.shape
    Xc, yc, w = X - X.mean(axis=0), y - y.mean(), np.zeros(n)
    for _ in range(sweeps):
        for j in range(n):
            w[j] = 0
            c = Xc[:, j] @ (yc - Xc @ w) / m
            soft_thresholded = np.sign(c) * max(abs(c) - alpha / 2, 0)
            if soft_thresholded != 0:
                w[j] = soft_thresholded / Xc[:, j].var()
    return np.append(y.mean() - X.mean(axis=0) @ w, w)


def polynomial_columns(x: np.ndarray, degree: int, train: np.ndarray) -> np.ndarray:
    """u, u², …, uᵈ, where u is x scaled so that the training rows span −1 to 1"""
    u = (2 * x - train.max() - train.min()) / (train.max() - train.min())
    return np.column_stack([u**power for power in range(1, degree + 1)])


def least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """min ‖y − Xb·θ‖², without forming XbᵀXb, which high powers make nearly singular"""
    Xb = np.column_stack([np.ones(len(X)), X])
    return np.linalg.lstsq(Xb, y)[0]


def split(m: int, test_fraction: float = 0.25, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """m rows → training rows, test rows"""
    shuffled = np.random.default_rng(seed).permutation(m)
    size = min(max(round(m * test_fraction), 1), m - 1)
    return np.sort(shuffled[size:]), np.sort(shuffled[:size])


# From 40,000 rows on, `fold_labels` deals out runs of rows instead.
def folds(m: int, k: int = 10, seed: int = 0) -> np.ndarray:
    """m rows → each row's fold, from 0 to k − 1"""
    return np.random.default_rng(seed).permutation(m) % k
