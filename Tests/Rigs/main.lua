-- Plays job.txt, whose lines job.py explains, and writes the answers and a screenshot.
local Rig = require("retrobar_rig")

-- The compiler's traces would count as what a frame allocates.
jit.off()

local placed = {}
local canvas, rig, bar
local commands = {}

function commands.size(width, height) canvas = love.graphics.newCanvas(tonumber(width), tonumber(height)) end
function commands.rig(name) rig = Rig.load(name .. ".lua") end
function commands.bar(name) bar = rig:bar(name) end
function commands.follow(value, of) bar:follow(tonumber(value), { of = of }) end
function commands.advance(seconds) bar:advance(tonumber(seconds)) end
function commands.frame() end
function commands.marquee(flag) bar.indeterminate = flag == "1" end
function commands.label(name, text) bar:label(name, text) end
function commands.get(name) return bar:get(name) end
function commands.state(name, state) bar:state(name, state) end
function commands.trigger(name) bar:trigger(name) end
function commands.where(name) return table.concat({ bar:frame(name) }, " ") end

function commands.resize(pixels)
  bar:resize(tonumber(pixels))
  return bar.width .. " " .. bar.height
end

function commands.color(first, green, blue)
  bar.color = green and { tonumber(first), tonumber(green), tonumber(blue) } or first
end

function commands.quads()
  local numbers = {}
  local quads = bar:quads({ tinted = true, turned = true })
  for _, quad in ipairs(quads) do table.insert(numbers, table.concat(quad, " ")) end
  return table.concat(numbers, " ")
end

function commands.set(value, duration, curve, of)
  bar:set(tonumber(value), { duration = tonumber(duration), curve = curve, of = of })
end

function commands.draw(x, y, scale, alpha)
  local transform = love.math.newTransform(tonumber(x), tonumber(y), 0, tonumber(scale))
  table.insert(placed, { bar = bar, transform = transform, alpha = tonumber(alpha) })
end

function commands.idle()
  collectgarbage("stop")
  local before
  for frame = 0, 100 do
    if frame == 1 then before = collectgarbage("count") end
    bar:advance(1 / 60)
    bar:set(bar:get())
    bar:draw(0, 0)
  end
  local bytes = 1024 * (collectgarbage("count") - before)
  collectgarbage("restart")
  return bytes
end

local function save(name, bytes)
  local file = assert(io.open(name, "wb"))
  file:write(bytes)
  file:close()
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.load()
  local answers = {}
  for line in io.lines("job.txt") do
    local words = {}
    for word in (line .. "\t"):gmatch("([^\t]*)\t") do table.insert(words, word) end
    local _, answer = pcall(commands[words[1]], unpack(words, 2))
    table.insert(answers, answer or "")
  end
  love.graphics.setCanvas(canvas)
  love.graphics.clear(128 / 255, 128 / 255, 128 / 255)
  local before = love.graphics.getStats().drawcalls
  for _, entry in ipairs(placed) do
    love.graphics.replaceTransform(entry.transform)
    love.graphics.setColor(1, 1, 1, entry.alpha)
    entry.bar:draw()
  end
  love.graphics.setCanvas()
  table.insert(answers, love.graphics.getStats().drawcalls - before)
  save("screenshot.png", canvas:newImageData():encode("png"):getString())
  save("answers.txt", table.concat(answers, "\n"))
  love.event.quit()
end
