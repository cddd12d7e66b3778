name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}, ${{ matrix.versions }} versions
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
        versions: [highest]
        include:
          - {os: ubuntu-latest, python: "3.11", versions: lowest-direct}
          - {os: ubuntu-latest, python: "3.12", versions: highest}
          - {os: ubuntu-latest, python: "3.13", versions: highest}
          - {os: ubuntu-latest, python: "3.14", versions: highest}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      PYTHONUTF8: "1" # For the tests' own files. The commands that they start do not get it.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: uv pip install --system --compile-bytecode --resolution ${{ matrix.versions }} --editable ".[dev]"
      - run: python -m pytest -n auto --maxschedchunk 1 -ra -m "not (proof or exhaustive)"
      - name: Set up a kit as its README says
        if: ${{ !cancelled() }}
        run: python -m pytest -ra -m proof tests/grader/kit/test_readme.py tests/grader/kit/test_windows.py

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - run: make lint
