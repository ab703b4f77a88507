# Judges a pull request against the commit that it would be merged into; see docs/gate.md.
name: Gate

on: pull_request

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    name: Gate on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # The distribution that the project is tested on.
    container: debian:12
    timeout-minutes: 20
    steps:
      # Without git, checkout fetches an archive and no history.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      # HEAD is the trial merge, so its first parent is the base.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/setup.sh gate
      - run: make gate BASE=HEAD^1
      - name: Show the verdicts
        if: ${{ !cancelled() && hashFiles('build/gate/verdicts.md') != '' }}
        run: cat build/gate/verdicts.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: gate-${{ matrix.runner }}
          path: |
            build/gate/verdicts.*
            build/gate/junit.xml
