-- Loads each map that is named on the command line with its images, and prints what it finds, a fact to a line.
local function report(map, ...) print(table.concat({ map, ... }, "\t")) end

local function reportProperties(map, owner, properties)
  for name, value in pairs(properties) do
    if name ~= "tilewright" and type(value) ~= "table" then report(map, "property", owner, name, tostring(value)) end
  end
end

local function reportLayers(map, layers, prefix, x, y)
  for _, layer in ipairs(layers) do
    local name, left, top = prefix .. layer.name, x + layer.offsetx, y + layer.offsety
    if layer.type == "group" then
      reportLayers(map, layer.layers, name .. "/", left, top)
    elseif layer.type == "tilelayer" then
      local cells = {}
      for i, gid in ipairs(layer.data) do cells[i] = gid % 2 ^ 28 .. (gid >= 2 ^ 28 and "turned" or "") end
      report(map, "cells", name, table.concat(cells, " "))
      reportProperties(map, name, layer.properties)
    elseif layer.type == "objectgroup" then
      for _, object in ipairs(layer.objects) do
        report(map, "object", object.id, object.name, object.type, math.floor(left + object.x + 0.25), math.floor(top + object.y + 0.25), (object.gid or 0) % 2 ^ 28)
        reportProperties(map, object.id, object.properties)
      end
    end
  end
end

local function load(path)
  local folder, name = path:match("(.*/)(.*)%.lua")
  local map = dofile(path)
  for _, tileset in ipairs(map.tilesets) do
    if tileset.image then
      local file = assert(io.open(folder .. tileset.image, "rb"))
      local image = love.image.newImageData(love.filesystem.newFileData(file:read("*a"), tileset.image))
      file:close()
      report(name, "tileset", tileset.firstgid, image:getDimensions())
    end
  end
  reportLayers(name, map.layers, "", 0, 0)
end

function love.run()
  for _, path in ipairs(love.arg.parseGameArguments(arg)) do load(path) end
  return function() return 0 end
end

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
