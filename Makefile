PYTHON ?= python3
BIN := .venv/bin

.PHONY: run classroom test test-quick lint bench bench-upload bench-browser bench-classroom demo

run: .venv/.run
	$(BIN)/python -m linreg_app.cli

classroom: .venv/.run
	$(BIN)/python -m linreg_app.cli --classroom

test: .venv/.dev
	$(BIN)/python -m pytest

# No server, no browser and no sweep over every view.
test-quick: .venv/.dev
	$(BIN)/python -m pytest -q tests/core tests/tables tests/test_*.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks.core

bench-upload bench-browser bench-classroom: bench-%: .venv/.dev
	$(BIN)/python -m benchmarks.$*

demo: .venv/.dev
	$(BIN)/python -m docs.record_demo

# A .venv counts only once it is whole, so that a failed try never blocks the next.
.venv/.made:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.12')"
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/.run: requirements.txt | .venv/.made
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | .venv/.made
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
