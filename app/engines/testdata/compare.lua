-- Prints where two Lua maps differ: luajit compare.lua OURS THEIRS
local function compare(ours, theirs, place)
  if type(ours) ~= "table" or type(theirs) ~= "table" then
    if ours ~= theirs then print(place, string.sub(tostring(ours), 1, 200), string.sub(tostring(theirs), 1, 200)) end
    return
  end
  for key, value in pairs(ours) do compare(value, theirs[key], place .. "." .. key) end
  for key, value in pairs(theirs) do
    if ours[key] == nil then compare(nil, value, place .. "." .. key) end
  end
end

local ours, theirs = dofile(arg[1]), dofile(arg[2])
compare(ours, theirs, "map")
