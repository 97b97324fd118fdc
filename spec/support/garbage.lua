local jit = rawget(_G, "jit")

--- Kilobytes that the heap grows by over `count` calls of `frame`, after as many to warm up.
return function(count, frame)
  local function measure()
    local before = collectgarbage "count"
    for _ = 1, count do
      frame()
    end
    return collectgarbage "count" - before
  end
  -- LuaJIT keeps the traces that it compiles on the heap.
  if jit then
    jit.off(measure)
    jit.off(frame)
  end
  measure()
  return measure()
end
