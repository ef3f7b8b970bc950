name: test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The upgrade test deploys a released commit.
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: .ci/run

  exhaustive:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - run: make exhaustive

  released-programs:
    name: Released CLI, charts and plugins (${{ matrix.plugins }})
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        plugins: [eks kubernetes, aws eks kubernetes]
    # The suite has never been run on the real pulumi-aws, so a failure with it may be the sandbox's.
    continue-on-error: ${{ contains(matrix.plugins, 'aws') }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/setup
      - uses: pulumi/actions@v6 # With no command, it only installs the CLI.
        with:
          pulumi-version: 3.259.0
      - uses: actions/setup-go@v6
        with:
          go-version-file: docs/examples/go/go.mod
          cache: false
      - uses: azure/setup-helm@v4
      - run: make setup
      - name: Download the plugins that match the pinned SDKs
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PLUGINS: ${{ matrix.plugins }}
          PULUMI_HOME: ${{ runner.temp }}/pulumi
        run: |
          echo "SANDBOX_PULUMI=$(dirname "$(readlink -f "$(command -v pulumi)")")" >>"$GITHUB_ENV"
          for name in $PLUGINS; do
            version=$(.venv/bin/python -c "from importlib.metadata import version; print(version('pulumi-$name'))")
            pulumi plugin install resource "$name" "$version"
            plugin="$PULUMI_HOME/plugins/resource-$name-v$version/pulumi-resource-$name"
            echo "SANDBOX_PLUGIN_${name^^}=$plugin" >>"$GITHUB_ENV"
          done
      - name: Download the GPU Operator charts that the catalog lists
        run: |
          mkdir "$RUNNER_TEMP/charts"
          echo "SANDBOX_CHARTS=$RUNNER_TEMP/charts" >>"$GITHUB_ENV"
          .venv/bin/python -c "
          from eks_gpu.catalog import charts
          for chart in charts.CHARTS:
              print(charts.NAME, charts.REPOSITORY, chart.version)
          " | while read -r name repository version; do
            helm pull "$name" --repo "$repository" --version "$version" --destination "$RUNNER_TEMP/charts"
          done
      - run: make integration
      - if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
        run: make exhaustive
