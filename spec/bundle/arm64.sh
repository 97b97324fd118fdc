# shellcheck shell=bash disable=SC2154
# Part of .ci/checks/bundle: the ARM binary, in Debian's arm64 LuaJIT under qemu.
root=$work/arm64

# The packages are unpacked with lists of their own, which leaves the system's apt as it was.
if [ ! -x "$root/usr/bin/luajit" ]; then
  echo "Unpacking Debian's arm64 LuaJIT"
  mkdir -p "$scratch/apt/lists/partial" "$root"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State::Lists="$scratch/apt/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$scratch/apt")
  "${apt[@]}" update || true
  (cd "$scratch/apt" && "${apt[@]}" download luajit libluajit-5.1-2)
  for package in "$scratch"/apt/*.deb; do dpkg-deb -x "$package" "$root"; done
fi

expect "linux-arm64 under qemu" "$golden" env LUA_PATH="$scratch/?/init.lua" LUA_CPATH= \
  qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$root/usr/lib/aarch64-linux-gnu" \
  "$root/usr/bin/luajit" spec/determinism/play.lua
