-- Measures and prints. Times are processor time, and the best of a few rounds.
local jit = rawget(_G, "jit")

local timing = {}

---Microseconds for one call of `work`, which is given 1, 2, 3 and so on.
---@param work fun(i: integer)
---@param calls? integer a round makes a multiple of this many calls
---@return number
function timing.each(work, calls)
  -- Otherwise LuaJIT would pass through the traces of every earlier `work` on each call.
  if jit then jit.flush() end
  local best, batch, i = math.huge, calls or 1, 0
  for _ = 1, 3 do
    local start, first = os.clock(), i
    repeat
      for _ = 1, batch do
        i = i + 1
        work(i)
      end
      local spent = os.clock() - start
      if spent < 0.001 then batch = batch * 2 end
    until spent >= 0.01
    best = math.min(best, (os.clock() - start) / (i - first))
  end
  return best * 1e6
end

---Microseconds for one query of a list.
---@param queries integer[][]
---@param ask fun(x1: integer, y1: integer, x2: integer, y2: integer)
---@return number
function timing.queries(queries, ask)
  return timing.each(function(i)
    local query = queries[i % #queries + 1]
    ask(query[1], query[2], query[3], query[4])
  end, #queries)
end

---Microseconds for `work`, on a subject that is made anew each time and then released.
---@param make fun(): any
---@param work fun(subject: any)
---@return number
function timing.fresh(make, work)
  local best = math.huge
  for _ = 1, 3 do
    local subject = make()
    local start = os.clock()
    work(subject)
    best = math.min(best, os.clock() - start)
    subject:release()
  end
  return best * 1e6
end

---@param label string
---@param cells (string|number)[]
function timing.row(label, cells)
  local line = ("%-44s"):format(label)
  for _, cell in ipairs(cells) do
    if type(cell) == "number" then cell = (cell >= 100 and "%.0f" or "%.3g"):format(cell) end
    line = line .. (" %9s"):format(cell)
  end
  print(line)
  io.stdout:flush()
end

---@param title string
---@param columns (string|number)[]
function timing.heading(title, columns)
  print()
  timing.row(title, columns)
end

return timing
