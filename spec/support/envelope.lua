-- Takes saves apart and seals them again, going by docs/save-format.md.
local envelope = {}

local HEAD = 32

local function adler(text)
  local sum, sumOfSums = 1, 0
  for i = 1, #text do
    sum = (sum + text:byte(i)) % 65521
    sumOfSums = (sumOfSums + sum) % 65521
  end
  return sumOfSums * 65536 + sum
end

local function bytesOf(number, count)
  local bytes = {}
  for i = 1, count do
    bytes[i] = string.char(math.floor(number / 256 ^ (i - 1)) % 256)
  end
  return table.concat(bytes)
end

--- The facts and the progress of a save, each from its number on.
function envelope.open(bytes)
  local factsEnd = 0
  for i = 24, 17, -1 do
    factsEnd = factsEnd * 256 + bytes:byte(i)
  end
  return bytes:sub(HEAD + 1, factsEnd), bytes:sub(factsEnd + 1)
end

function envelope.seal(facts, progress)
  local head = "\137PFS\r\n\26\n" .. bytesOf(HEAD + #facts + #progress, 8) .. bytesOf(HEAD + #facts, 8)
  return head .. bytesOf(adler(head), 4) .. bytesOf(adler(facts .. progress), 4) .. facts .. progress
end

--- The save as a release with another layout of its progress would have written it.
function envelope.fromAnotherRelease(bytes) return envelope.seal(envelope.open(bytes), "\127 unknown") end

return envelope
