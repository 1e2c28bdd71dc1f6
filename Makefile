PYTHON ?= python3
BIN := .venv/bin

.PHONY: run classroom test lint bench bench-upload bench-browser bench-classroom demo

run: .venv/.run
	$(BIN)/streamlit run app.py

classroom: .venv/.run
	$(BIN)/python -m linreg_app.cli --classroom

test: .venv/.dev
	$(BIN)/python -m pytest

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

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

.venv/.dev: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -r requirements-dev.txt
	touch $@
