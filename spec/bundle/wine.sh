# shellcheck shell=bash disable=SC2154
# Part of .ci/checks/bundle: the Windows binary under wine, on the lua51.dll of lua51.c.
imports=$(x86_64-w64-mingw32-objdump -p "$scratch"/pathfind/bin/windows-x64/*.dll)
expect "the DLL needs only Windows and Lua" "KERNEL32.dll lua51.dll msvcrt.dll" \
  xargs <<<"$(sed -n 's/.*DLL Name: //p' <<<"$imports" | LC_ALL=C sort)"

for name in run $(grep -Eo '\<luaL?_[a-z_]+$' <<<"$imports"); do
  echo "@ stdcall $name() win_$name" >>"$scratch/lua51.spec"
  grep -q "win_$name(" spec/bundle/lua51.c || echo "FORWARD($name)"
done >"$scratch/forwarded.h"
winegcc -shared -I"$scratch" -I"$(sh tools/find-lua headers lua5.1)" -o "$scratch/lua51.dll.so" \
  spec/bundle/lua51.c "$scratch/lua51.spec" -llua5.1
mv "$scratch/lua51.dll.so" "$scratch/lua51.dll"

export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
expect "windows-x64 under wine" "$golden" env LUA_PATH="$scratch/?/init.lua" LUA_CPATH= \
  timeout 300 xvfb-run -a wine rundll32 "Z:$scratch/lua51.dll,run" spec/determinism/play.lua
wineserver --wait
