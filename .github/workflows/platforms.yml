# The README's commands on each desktop system. .ci/run has the fuller checks.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC, os: windows-latest }
          - { name: macOS, os: macos-latest }
          - { name: Linux, os: ubuntu-latest }
    steps:
      - uses: actions/checkout@v4
      - name: Install the headers that SDL3 needs
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libx11-dev libxext-dev
      - name: Run the tests
        run: cmake --workflow --preset tests
      - name: Run the short example
        run: cmake --workflow --preset example
      - name: Build the gallery, the platformer and the sandbox
        run: cmake --workflow --preset demos
      - name: Draw a frame of each, with no display
        shell: bash
        env:
          SDL_VIDEO_DRIVER: offscreen
          SDL_RENDER_DRIVER: software
        run: |
          for name in gallery platformer sandbox; do
            "build/presets/demos/bin/$name" --screenshot "$name.bmp"
          done
