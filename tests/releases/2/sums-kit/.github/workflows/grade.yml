name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: grade-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - name: "Install the grader"
        run: pip install --quiet -r requirements.txt
      - name: "Run the checks"
        shell: bash
        # The runner would take ##[ in an error message for a command.
        run: >-
          grader check --format github --format "markdown=$GITHUB_STEP_SUMMARY"
          --html report.html 2>&1 | sed 's/##\[/## [/g'
      - name: "Keep the report"
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: report
          path: report.html
          retention-days: 30
