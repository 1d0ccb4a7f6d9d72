name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install
        run: pip install -q -e ".[test]"
      - name: Test
        run: pytest
      - name: Start the app in a terminal
        if: ${{ !cancelled() }}
        timeout-minutes: 3
        shell: bash
        run: |
          pip install -q ${{ runner.os == 'Windows' && 'pywinpty' || 'ptyprocess' }}
          python tests/start_the_app.py
