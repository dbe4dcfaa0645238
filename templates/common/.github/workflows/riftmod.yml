# Checks the mod on GitHub at every push and pull request. Give it riftmod's source in one of two ways:
#   - commit the source tarball, riftmod-VERSION.tar.gz, into the folder .github, or
#   - under Settings, Secrets and variables, Actions, set the variable RIFTMOD_GIT_URL to a repository that holds it,
#     and RIFTMOD_GIT_REF to a tag, branch or commit there.
name: riftmod

on: [push, pull_request]

permissions: {}

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 30
    permissions:
      contents: read
      # To show the findings beside the code.
      security-events: write
    steps:
      - name: Install git and make
        run: apt-get update -qq && apt-get install -y --no-install-recommends ca-certificates git make

      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Install riftmod
        env:
          GIT_URL: ${{ vars.RIFTMOD_GIT_URL }}
          GIT_REF: ${{ vars.RIFTMOD_GIT_REF }}
        run: |
          source=$(mktemp -d)
          set -- .github/riftmod-*.tar.gz
          if [ -f "$1" ] && [ $# = 1 ]; then
            tar -xzf "$1" -C "$source" --strip-components=1
          elif [ -n "$GIT_URL" ]; then
            git -C "$source" init -q
            git -C "$source" fetch -q --depth=1 -- "$GIT_URL" "${GIT_REF:-HEAD}"
            git -C "$source" checkout -q FETCH_HEAD
          else
            echo "::error::Commit one riftmod-VERSION.tar.gz into .github, or set the variable RIFTMOD_GIT_URL."
            exit 1
          fi
          make -s -C "$source" install

      - name: Write the findings as SARIF
        run: |
          mkdir -p build
          riftmod check --format sarif > build/riftmod.sarif || [ $? = 1 ]

      # A private repository needs GitHub Code Security for this. With that, drop the `if` and add `actions: read` above.
      - name: Upload the findings
        if: ${{ !github.event.repository.private }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: build/riftmod.sarif
          category: riftmod

      - name: Check the mod
        run: riftmod check

      # Mods for The Riftbreaker have no scenarios.
      - name: Play its scenarios
        run: |
          if ! grep -Eq '"game"[[:space:]]*:[[:space:]]*"riftbreaker"' riftmod.json; then
            riftmod test
          fi
