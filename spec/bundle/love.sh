# shellcheck shell=bash disable=SC2154
# Part of .ci/checks/bundle: the forms in which a LÖVE game ships.
export XDG_DATA_HOME="$scratch/Zoë's saves" ALSOFT_DRIVERS=null LUA_PATH='' LUA_CPATH=''
checkout=$PWD

start() { timeout 120 xvfb-run -a "$@"; }
archive() { rm -f game.love && (cd game && zip -qr ../game.love .); }
copies() { find "$XDG_DATA_HOME" -name '*.so'; }

cd "$scratch" || exit
for name in pathfind lib.pathfind; do
  export MODULE=$name
  folder=game/${name//.//}
  rm -rf game "$XDG_DATA_HOME"
  mkdir -p "$(dirname "$folder")"
  cp -R pathfind "$folder"
  cp "$checkout"/spec/bundle/game/* "$checkout/spec/determinism/game.lua" game
  archive
  cat "$(command -v love)" game.love >fused
  chmod +x fused

  expect "$name in a game folder" "$golden" start love game
  expect "$name in a .love file" "$golden" start love game.love
  expect "$name in a fused game" "$golden" start ./fused
done

C_REQUIRE_PATH='lib/??' expect "a packed game with its own C require path" "$golden" start love game.love
# On Windows, package.loadlib fails if the save directory's name has letters outside the code page.
C_REQUIRE_PATH='lib/??' SETUP='package.loadlib = function() return nil, "no such file" end' \
  expect "that game where only LÖVE's searcher can load the copy" "$golden" start love game.love

mkdir -p outside/lib outside/game
cp -R pathfind outside/lib
cp game/*.lua outside/game
for root in ./outside/lib "$PWD/outside/lib"; do
  MODULE=pathfind SETUP="package.path = '$root/?.lua;$root/?/init.lua'" \
    expect "found through $root in package.path" "$golden" start love outside/game
done

[ -n "$(copies)" ] || fail "The packed games left no copy to damage."
copies | while read -r copy; do truncate -s 5000 "$copy"; done
expect "a damaged copy is replaced" "$golden" start love game.love

# The save directory still holds this version's copy when the next version starts.
mkdir next
cp -R "$checkout"/{tools,lua,src,Makefile,LICENSE} next
sed -i 's/VERSION\[\] = ".*"/VERSION[] = "next"/' next/src/binding/module.c
make -C next bundle PLATFORMS=native CFLAGS=-O0
rm -r "$folder"
unzip -q next/build/pathfind.zip -d game/lib
archive
EXPECTED_VERSION=next expect "a new version loads its own binary" "$golden" start love game.love

rm -r "$folder"/bin/linux-*
archive
message=$(start love game.love) && fail "A bundle without a binary loaded."
[[ $message == *"runs on linux-"*"make bundle PLATFORMS=native"* ]] || fail "Unhelpful message: $message"
echo "ok: a missing platform says how to build for it"
