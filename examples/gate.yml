# Judges each pull request to your own cache. Copy this to .github/workflows/, and set the
# repository's variables SENDLAB_REPOSITORY (OWNER/NAME) and SENDLAB_COMMIT; see docs/gate.md.
name: Gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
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
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.SENDLAB_REPOSITORY }}
          ref: ${{ vars.SENDLAB_COMMIT }}
          path: .sendlab
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .sendlab/scripts/setup.sh gate installed
      - name: Build sendlab
        run: make -C .sendlab build/bin/sendlab
      - name: Judge
        run: .sendlab/build/bin/sendlab gate --base HEAD^1 --markdown verdicts.md
      - name: Show the verdicts
        if: ${{ !cancelled() && hashFiles('verdicts.md') != '' }}
        run: cat verdicts.md >>"$GITHUB_STEP_SUMMARY"
