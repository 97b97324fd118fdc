// play.js WASM MEMORY_BASE TABLE_BASE  plays the scripted game with the module built as WebAssembly.
// Lua is wasmoon's. The module shares its memory and function table, from the bases it was linked at.
const assert = require("node:assert");
const fs = require("node:fs");
const { LuaFactory } = require("wasmoon");

const ROOM = 4 << 20; // for the module's constants and stack
const SLOTS = 4096; // for the functions whose address it takes
const [file, memoryBase, tableBase] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];

// wasmoon does not hand out its instance, so it is caught as it is made.
async function startLua() {
  const instantiate = WebAssembly.instantiate;
  let made;
  WebAssembly.instantiate = (...args) => (made = instantiate(...args));
  const engine = await new LuaFactory().createEngine({ injectObjects: false, enableProxy: false });
  WebAssembly.instantiate = instantiate;
  return { engine, lua: (await made).instance.exports };
}

async function main() {
  const { engine, lua } = await startLua();
  const table = lua.__indirect_function_table;
  const reserved = lua.malloc(memoryBase + ROOM);
  assert(reserved > 0 && reserved <= memoryBase && table.length <= tableBase, "Lua is using the module's place");
  table.grow(tableBase + SLOTS - table.length);

  const module = new WebAssembly.Module(fs.readFileSync(file));
  // Emscripten's C library leaves these two to JavaScript.
  const _emscripten_memcpy_js = (to, from, size) => new Uint8Array(lua.memory.buffer).copyWithin(to, from, from + size);
  const { exports } = new WebAssembly.Instance(module, { env: { ...lua, abort: process.abort, _emscripten_memcpy_js } });

  const L = engine.global.address;
  const entry = table.grow(1);
  table.set(entry, exports.luaopen_pathfind);
  lua.lua_pushcclosure(L, entry, 0);
  engine.global.lua.lua_setglobal(L, "open");
  engine.global.set("game", fs.readFileSync("spec/determinism/game.lua", "utf8"));
  console.log(engine.doStringSync("return assert(load(game))()(open())"));
}

main();
