PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OLDEST ?= 3.11
NEWEST ?= 3.15
PARALLEL := -n auto --maxschedchunk 1
TESTS ?= $(PARALLEL) -m 'not (proof or exhaustive)'

.PHONY: demo test test-slow lint verify bench test-oldest test-newest

demo: $(VENV)/.installed
	$(BIN)/grader demo

test: $(VENV)/.developing
	$(BIN)/pytest $(PARALLEL)

test-slow: $(VENV)/.developing
	$(BIN)/pytest $(PARALLEL) -m 'slow and not proof'

lint: $(VENV)/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

verify: lint
	$(BIN)/pytest $(PARALLEL) -m 'not exhaustive'

# The two ends of what pyproject.toml allows. Both need uv, which takes a version or a path.
test-oldest:
	$(call test-with,$(OLDEST),lowest-direct)

test-newest:
	$(call test-with,$(NEWEST),highest)

define test-with
uv venv --quiet --clear --seed --python $(1) .venv-$@
uv pip install --quiet --compile-bytecode --python .venv-$@ --resolution $(2) --editable '.[dev]'
.venv-$@/bin/pytest $(TESTS)
endef

bench: $(VENV)/.developing
	$(BIN)/python tests/benchmarks/peers.py
	$(BIN)/python tests/benchmarks/first_minute.py
	$(BIN)/python tests/benchmarks/built_in.py
	$(BIN)/python tests/benchmarks/own_tests.py
	$(BIN)/python tests/benchmarks/term.py
	$(BIN)/python tests/benchmarks/programs.py
	$(BIN)/python tests/benchmarks/java.py
	$(BIN)/python tests/benchmarks/algorithms.py
	$(BIN)/python tests/benchmarks/similarity.py

# A failed attempt, as without Debian's python3-venv, must not look like a finished one.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "algograder needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { rm -f $@; false; }

# An environment that uv made has no pip.
$(BIN)/pip: | $(BIN)/python
	@test -e $@ || $(BIN)/python -m ensurepip --default-pip

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.developing: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.installed
