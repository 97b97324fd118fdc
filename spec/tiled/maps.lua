-- Builds small maps in the form of Tiled's Lua export.

local maps = {}

local function with(base, extra)
  for key, value in pairs(extra or {}) do
    base[key] = value
  end
  return base
end

function maps.map(width, height, layers, extra)
  local map = { orientation = "orthogonal", width = width, height = height, tilewidth = 32, tileheight = 32 }
  map.tilesets, map.layers = { { name = "tiles", firstgid = 1, tiles = {} } }, layers
  return with(map, extra)
end

-- In `text`, "/" ends a row, a digit is a gid and "." is empty.
function maps.chunk(x, y, text)
  local data = {}
  for tile in text:gmatch("[^/]") do
    data[#data + 1] = tonumber(tile) or 0
  end
  local width = #text:match("[^/]*")
  return { x = x, y = y, width = width, height = #data / width, data = data }
end

function maps.tiles(name, text, extra)
  return with(with(maps.chunk(0, 0, text), { type = "tilelayer", name = name }), extra)
end

function maps.chunks(name, chunks, extra)
  return with({ type = "tilelayer", name = name, chunks = chunks }, extra)
end

function maps.objects(name, objects, extra)
  return with({ type = "objectgroup", name = name, objects = objects }, extra)
end

function maps.group(name, list, extra) return with({ type = "group", name = name, layers = list }, extra) end

function maps.shape(shape, x, y, width, height, extra)
  return with({ id = 1, shape = shape, x = x, y = y, width = width, height = height, rotation = 0 }, extra)
end

function maps.poly(shape, x, y, coordinates, extra)
  local points = {}
  for i = 1, #coordinates, 2 do
    points[#points + 1] = { x = coordinates[i], y = coordinates[i + 1] }
  end
  return maps.shape(shape, x, y, 0, 0, with({ [shape] = points }, extra))
end

-- The gids 0, 300, 0, 1 (flipped), 0 and 70000, by compression.
maps.ENCODED = {
  [""] = "AAAAACwBAAAAAAAAAQAAgAAAAABwEQEA",
  zlib = "eJxjYGBg0GFkAAMg1QCiCwQZGQAKHAEx",
  gzip = "H4sIAAAAAAACA2NgYGDQYWQAAyDVAKILBBkZACIz2S8YAAAA",
}

function maps.encoded(compression, data)
  local layer = { encoding = "base64", compression = compression, data = data or maps.ENCODED[compression] }
  return maps.map(3, 2, { maps.tiles("A", ".../...", layer) })
end

-- A grid as text: "#" is a wall, "." costs 1, and any other cost stands as a number.
function maps.picture(grid)
  local rows, width, height = {}, grid:getDimensions()
  for y = 1, height do
    rows[y] = ""
    for x = 1, width do
      local cost = grid:getCost(x, y)
      rows[y] = rows[y] .. (cost == 1 and "." or cost and ("%g"):format(cost) or "#")
    end
  end
  return table.concat(rows, "/")
end

return maps
