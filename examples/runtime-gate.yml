# Judges each pull request to a runtime, here GNUstep's libobjc2. Copy this to .github/workflows/,
# put in your own values under `env`, and set the repository's variables SENDLAB_REPOSITORY
# (OWNER/NAME) and SENDLAB_COMMIT; see docs/gate.md.
name: Gate

on: pull_request

permissions:
  contents: read

env:
  RUNTIME_PACKAGES: clang cmake ninja-build robin-map-dev
  RUNTIME_BUILD: >-
    CC=clang CXX=clang++ cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=Release -DTESTS=OFF
    -DGNUSTEP_INSTALL_TYPE=NONE && ninja -C out
  RUNTIME_LIBRARY: out/libobjc.so

jobs:
  gate:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      # Without git, checkout fetches an archive and no history.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      # HEAD is the trial merge, so its first parent is the base.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
          submodules: recursive
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.SENDLAB_REPOSITORY }}
          ref: ${{ vars.SENDLAB_COMMIT }}
          path: .sendlab
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .sendlab/scripts/setup.sh gate installed
      - run: apt-get install -y --no-install-recommends $RUNTIME_PACKAGES
      - name: Build sendlab
        run: make -C .sendlab build/bin/sendlab
      - name: Judge
        run: >-
          .sendlab/build/bin/sendlab gate --base HEAD^1 --markdown verdicts.md
          --build "$RUNTIME_BUILD" --backends "mine=$RUNTIME_LIBRARY"
      - name: Show the verdicts
        if: ${{ !cancelled() && hashFiles('verdicts.md') != '' }}
        run: cat verdicts.md >>"$GITHUB_STEP_SUMMARY"
