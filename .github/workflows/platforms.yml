# The specs and the bundle on real Linux, macOS and Windows. A published release gets the bundle.
name: platforms

on:
  push:
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # A newer C library would keep the bundle's Linux binaries off older systems.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run specs bundle
      - run: make single
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            build/pathfind.zip
            build/single/

  macos:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build
      - run: brew install lua luajit luarocks
      - run: sh .github/play-bundle
      - run: make bundle PLATFORMS=native && sh .github/play-bundle
      - run: luarocks --tree=build/rocks make
      - run: sh .github/run-specs
        env:
          BUILD_SANDBOX: cc -bundle -undefined dynamic_lookup -o spec/support/sandbox.so

  windows:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        compiler: [mingw, msvc]
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: cmd
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build
      - if: matrix.compiler == 'msvc'
        uses: ilammy/msvc-dev-cmd@v1
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          path-type: inherit
          install: diffutils make perl unzip zip
          pacboy: gcc:p lua:p luajit:p lua-luarocks:p
      - run: luarocks --tree=build/rocks make
      - if: matrix.compiler == 'mingw'
        run: |
          sh .github/play-bundle
          make bundle PLATFORMS=native && sh .github/play-bundle
      # MSYS2's Lua shares Windows's own C library with MSVC. Only Lua's headers are taken from it.
      - if: matrix.compiler == 'msvc'
        run: |
          mkdir build/include && cp "$MINGW_PREFIX"/include/{lua,luaconf,lauxlib}.h build/include
          cp "$MINGW_PREFIX/lib/liblua.dll.a" build/lua.lib
          cl -nologo -std:c11 -MD -O2 -LD -DPATHFIND_DLL -Ibuild/include build/single/pathfind.c build/lua.lib
          mv pathfind.dll build/rocks/lib/lua/*/
      - run: sh .github/run-specs
        env:
          BUILD_SANDBOX: gcc -shared -o spec/support/sandbox.dll -llua

  release:
    if: github.event_name == 'release'
    needs: [linux, macos, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release upload "$TAG" pathfind.zip single/pathfind.c single/pathfind.h --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
