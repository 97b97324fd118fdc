# shellcheck shell=bash disable=SC2154
# For the checks that run Windows binaries: a Lua under wine, on the lua51.dll of lua51.c.
needs lua5.1 wine display llvm

# build_bridge FOLDER DLL WINEGCC_ARGUMENT...  makes FOLDER/lua51.dll, with all that DLL imports from it.
build_bridge() {
  local folder=$1 name
  for name in run $(llvm-objdump -p "$2" | grep -Eo ' luaL?_[a-z_]+$'); do
    echo "@ cdecl $name() win_$name" >>"$folder/lua51.spec"
    grep -q "win_$name(" spec/wine/lua51.c || echo "FORWARD($name)"
  done >"$folder/forwarded.h"
  winegcc -shared -I"$folder" -I"$(sh tools/find-lua headers lua5.1)" -o "$folder/lua51.dll.so" \
    spec/wine/lua51.c "$folder/lua51.spec" "${@:3}" &&
    mv "$folder/lua51.dll.so" "$folder/lua51.dll"
}

# play_under_wine x64|x86 DLL LUA_PATH  prints the scripted game's hashes. LUA_PATH must lead to DLL.
play_under_wine() (
  folder=$(mktemp -d -p "$scratch")
  if [ "$1" = x64 ]; then
    programs=/usr/lib/wine bits=64
    export WINELOADER=$programs/wine64
    build_bridge "$folder" "$2" -llua5.1
  else
    needs linux-x86 x86-loader
    from_debian i386 wine32 libwine libwine-dev liblua5.1-0 liblua5.1-0-dev
    programs=$work/i386/usr/lib/wine bits=32 libraries=$work/i386/usr/lib/i386-linux-gnu
    # The installed wine has the one DLL that the unpacked one lacks, zlib1.dll.
    export WINELOADER=$programs/wine WINEARCH=win32 LD_LIBRARY_PATH=$libraries
    export WINEDLLPATH=/usr/lib/x86_64-linux-gnu/wine
    build_bridge "$folder" "$2" -b i686-linux-gnu -I"$work/i386/usr/include/i386-linux-gnu" \
      -L"$libraries/wine/i386-unix" -L"$libraries/wine/i386-windows" -L"$libraries" -llua5.1
  fi >&2 || exit

  export WINESERVER=$programs/wineserver$bits WINEPREFIX=$scratch/wine$bits WINEDEBUG=-all
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
  trap '"$WINESERVER" --wait' EXIT
  LUA_PATH=$3 LUA_CPATH='' timeout 300 xvfb-run -a "$WINELOADER" rundll32.exe "Z:$folder/lua51.dll,run" \
    spec/determinism/play.lua 2>"$folder/log" | grep . || fail "$(cat "$folder/log")"
)
