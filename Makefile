PYTHON ?= python3
BIN := .venv/bin
IS_NEW_ENOUGH := -c "import sys; sys.exit(sys.version_info < (3, 11))"

.PHONY: venv run classroom test test-quick lint bench bench-analysis bench-model bench-upload bench-browser bench-classroom demo

run: .venv/.run
	$(BIN)/python -m linreg_app.cli

classroom: .venv/.run
	$(BIN)/python -m linreg_app.cli --classroom

test: .venv/.dev
	$(BIN)/python -m pytest

# No server, no browser and no sweep over every view.
test-quick: .venv/.dev
	$(BIN)/python -m pytest -q tests/core tests/tables tests/test_*.py tests/pages/test_workspace.py \
		--ignore=tests/tables/test_any_input.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks.core

bench-analysis bench-model bench-upload bench-browser bench-classroom: bench-%: .venv/.dev
	$(BIN)/python -m benchmarks.$*

demo: .venv/.dev
	$(BIN)/python -m docs.record_demo

# A .venv left by a Python that is too old, or left half made, must not block the next try.
venv:
	@$(BIN)/python $(IS_NEW_ENOUGH) 2>/dev/null && exit 0; \
	$(PYTHON) $(IS_NEW_ENOUGH) || { echo "Python 3.11 or newer is needed. Name one: make run PYTHON=python3.12"; exit 1; }; \
	$(PYTHON) -m venv --clear .venv || { rm -rf .venv; exit 1; }

.venv/.run: requirements.txt | venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | venv
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
