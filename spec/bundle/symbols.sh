# shellcheck shell=bash disable=SC2154
# Part of .ci/checks/bundle: each binary exports only its entry point, and needs only LuaJIT and the
# system's C library. For macOS, which cannot be run here, this is the only check.
cd "$scratch/pathfind/bin" || exit
entry=luaopen_pathfind_binaries_$(sed -n 's/^local STAMP = "\(.*\)"/\1/p' ../init.lua)
luajit_has=$(llvm-nm -Dj --defined-only "$(gcc -print-file-name=libluajit-5.1.so)")

# from_luajit WHAT SYMBOLS
from_luajit() {
  local strays
  [ -n "$2" ] || fail "$1 imports nothing from Lua."
  strays=$(grep -Fxv "$luajit_has" <<<"$2") && fail "$1 needs what LuaJIT does not have: $strays"
  echo "ok: $1 leaves only LuaJIT's functions to the game"
}
in_one_line() { LC_ALL=C sort | xargs; }

for platform in linux-x64 linux-arm64; do
  expect "$platform exports" "$entry" llvm-nm -Dj --defined-only $platform/*
  from_luajit $platform "$(llvm-nm -Du $platform/* | awk '$1 == "U" && $2 !~ /@GLIBC_/ { print $2 }')"
  newest=$(readelf -V $platform/* | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
  [ "$(printf '%s\n' "$newest" GLIBC_2.17 | sort -V | tail -1)" = GLIBC_2.17 ] ||
    fail "$platform needs $newest, which older systems lack."
done

for platform in windows-x64 windows-x86; do
  imports=$(llvm-readobj --coff-imports $platform/*)
  expect "$platform exports" "$entry" sed -n 's/ *Name: //p' <(llvm-readobj --coff-exports $platform/*)
  expect "$platform libraries" "KERNEL32.dll lua51.dll msvcrt.dll" \
    in_one_line < <(sed -n 's/ *Name: //p' <<<"$imports")
  from_luajit $platform "$(awk '/Name:/ { dll = $2 } dll == "lua51.dll" && /Symbol:/ { print $2 }' <<<"$imports")"
done

for arch in x86_64 arm64; do
  expect "macos $arch exports" "_$entry" llvm-nm -gj --defined-only --arch=$arch macos/*
  expect "macos $arch libraries" /usr/lib/libSystem.B.dylib \
    sed -n '/cmd LC_LOAD_DYLIB/ { n; n; s/ *name \([^ ]*\).*/\1/p; }' <(llvm-objdump --macho -p --arch=$arch macos/*)
  from_luajit "macos $arch" \
    "$(llvm-nm -mu --arch=$arch macos/* | awk '!/from libSystem/ { print substr($3, 2) }')"
done
# Apple's processors run no code that is unsigned.
expect "macos arm64 is signed" 1 grep -c LC_CODE_SIGNATURE <(llvm-objdump --macho -p --arch=arm64 macos/*)
