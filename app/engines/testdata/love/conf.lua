function love.conf(t)
  for module in pairs(t.modules) do
    t.modules[module] = module == "image" or module == "event" or module == "data"
  end
end
