-- Plays the rigs that `retrobar rig --for love` writes, in LÖVE 11. Lengths are pixels.
--
--   local hp = require("retrobar_rig").load("hud.lua"):bar("hp")
--   hp:set(73 / 120)
--   hp:advance(seconds)
--   hp:draw(x, y)
--
-- A wrong name raises an error. No number or text does, so that a bar never stops a running game.

-- Sixty steps of 1/60 s may add up to a little less than a second.
local CLOCK_TOLERANCE = 1e-9
local UTF8_CHARACTER = "[^\128-\191][\128-\191]*"

local function fail(message, ...)
  error("retrobar: " .. message:format(...), 0)
end

-- Logs a message the first time only, since its cause is likely to recur in every frame.
local function warn(rig, message)
  if not rig.warnings[message] then print("retrobar: " .. message) end
  rig.warnings[message] = true
end

local function find(subject, name, known)
  if known[name] then return known[name] end
  local names = {}
  for other in pairs(known) do names[#names + 1] = other end
  table.sort(names)
  fail("unknown %s '%s'; there is: %s", subject, tostring(name), #names > 0 and table.concat(names, ", ") or "none")
end

local function clamp(value, least, most)
  return math.min(math.max(value, least), most)
end

-- Only NaN differs from itself.
local function isNumber(value)
  return type(value) == "number" and value == value
end

local function isFinite(number)
  return isNumber(number) and math.abs(number) < math.huge
end

-- Evenly spaced samples of the curve with the control points (x1, 0) and (x2, 1).
local function bezier(x1, x2)
  local samples = {}
  for index = 0, 128 do
    local t = 0
    for power = 1, 30 do
      local u = t + 0.5 ^ power
      if 3 * (1 - u) * u * ((1 - u) * x1 + u * x2) + u ^ 3 <= index / 128 then t = u end
    end
    samples[index + 1] = t * t * (3 - 2 * t)
  end
  return samples
end

local CURVES = {
  linear = { 0, 1 }, easeIn = bezier(0.42, 1), easeOut = bezier(0, 0.58), easeInEaseOut = bezier(0.42, 0.58),
}

-- One value's steps. Each starts from where the one before has come to.
local Value = {}
Value.__index = Value

function Value.new(definition)
  -- `givenEnd` is when the last step that the host gave it ends.
  local value = setmetatable({ start = definition, steps = {}, followers = {}, givenEnd = -1 }, Value)
  if type(definition) == "table" then
    value.follower = definition
    value.start = definition.start
  end
  return value
end

function Value:begun(time)
  local count = #self.steps
  while count > 0 and self.steps[count].time > time do count = count - 1 end
  return count
end

function Value:stepped(time)
  local step = self.steps[self:begun(time)]
  if not step then return self.start end
  if time >= step.time + step.duration - CLOCK_TOLERANCE then return step.target end
  local index, share = math.modf((time - step.time) / step.duration * (#step.curve - 1))
  local progress = step.curve[index + 1] + (step.curve[index + 2] - step.curve[index + 1]) * share
  return clamp(step.origin + (step.target - step.origin) * progress, 0, 1)
end

function Value:mayLag(own, lead)
  if self.follower.lags == "falls" then return own > lead end
  return self.follower.lags ~= "rises" or own < lead
end

function Value:shown(time)
  local own = self:stepped(time)
  if not self.leader then return own end
  local lead = self.leader:shown(time)
  return own and self:mayLag(own, lead) and own or lead
end

-- Puts a step in its place, and forgets those that are over.
function Value:add(step, now)
  local moved = { step }
  for _ = self:begun(step.time) + 1, #self.steps do table.insert(moved, 2, table.remove(self.steps)) end
  for _, later in ipairs(moved) do
    later.origin = self:stepped(later.time)
    table.insert(self.steps, later)
  end
  for _ = 2, self:begun(now) do table.remove(self.steps, 1) end
end

-- Adds a follower's late copy of a step, at which its leader went from `before` to `after`.
function Value:trail(target, now, before, after, isStart)
  local follower = self.follower
  if isStart and self.givenEnd < 0 then self.steps = {} end
  if #self.steps == 0 then self.start = follower.start or before end
  for _, lead in ipairs({ before, after }) do
    if not self:mayLag(self:stepped(now), lead) then
      for _ = self:begun(now) + 1, #self.steps do table.remove(self.steps) end
      self:add({ time = now, duration = 0, target = lead }, now)
    end
  end
  -- A trail that already heads past the target is left to finish. Otherwise slow healing would restart it for ever.
  local goal = self:stepped(math.huge)
  if self:mayLag(target, goal) and not self:mayLag(goal, target) then return end
  local time = now + follower.delay
  if not self:mayLag(self:stepped(time), target) then target = self:stepped(time) end
  self:add({ time = time, duration = follower.duration, curve = follower.curve, target = target }, now)
end

function Value:set(target, time, duration, curve)
  local last = self.steps[#self.steps]
  if not self.leader and last and last.target == target and self.givenEnd <= time + duration then return end
  -- What is set before the clock starts is where the bar begins, and leaves no trail.
  local isStart = not self.leader and time + duration == 0 and self.givenEnd <= 0
  local before = isStart and target or self:shown(time)
  if not last then self.start = before end
  self.givenEnd = time + duration
  self:add({ time = time, duration = duration, curve = curve, target = target }, time)
  for _, value in ipairs(self.followers) do value:trail(target, time, before, self:shown(time), isStart) end
end

local Bar = {}
Bar.__index = Bar

local function valueNamed(bar, name)
  return name == nil and bar.main or find("value", name, bar.named)
end

local function inputOf(bar, item)
  if item.period then return (bar.time + CLOCK_TOLERANCE) % item.period end
  if item.by == "indeterminate" then return bar.indeterminate and 1 or 0 end
  return find("input", item.by, bar.inputs):shown(bar.time)
end

-- The last entry whose `at` is not above the input. The bar notes the inputs for which that holds.
local function choose(bar, item)
  local input = inputOf(bar, item)
  local low = 1
  local high = #item.at + 1
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if item.at[middle] <= input then low = middle else high = middle end
  end
  table.insert(bar.spans, { item = item, from = item.at[low], to = item.at[high] or math.huge })
  return low
end

-- A missing glyph has a stand-in: a gap for a space, and otherwise the ten digits on top of one another.
-- Every label has the digits, and together they make a block that cannot be misread as one of them.
local function glyphsOf(text, label)
  local glyphs = {}
  for character in text:gmatch(UTF8_CHARACTER) do
    if not label.glyphs[character] and character ~= " " then
      for digit in ("0123456789"):gmatch(".") do table.insert(glyphs, { 0, unpack(label.glyphs[digit], 2, 3) }) end
    end
    table.insert(glyphs, label.glyphs[character] or { label.glyphs["0"][1] })
  end
  return glyphs
end

local function spell(text, label, quads)
  local glyphs = glyphsOf(text, label)
  local width = 0
  for _, glyph in ipairs(glyphs) do width = width + glyph[1] end
  -- All the outlines, and then all the faces.
  for part = 2, 3 do
    local pen = label.x - label.align * width
    for _, glyph in ipairs(glyphs) do
      local q = glyph[part]
      local x = math.floor(pen + 0.5)
      if q then table.insert(quads, { q[1], q[2], q[3], q[4], q[5], q[6] + x, q[7] + label.y, q[8], q[9], q[10] }) end
      pen = pen + glyph[1]
    end
  end
end

local function resolve(bar, items, quads)
  for _, item in ipairs(items) do
    if item.steps then
      resolve(bar, item.steps[choose(bar, item)], quads)
    elseif item.origins then
      local origin = item.origins[choose(bar, item)]
      for _, q in ipairs(origin and resolve(bar, item.of, {}) or {}) do
        table.insert(quads, { origin[1], q[2] + origin[2], q[3] + origin[3], unpack(q, 4) })
      end
    elseif not item.label then
      table.insert(quads, item)
    elseif bar.texts[item.label] then
      spell(bar.texts[item.label], item, quads)
    else
      resolve(bar, item.baked, quads)
    end
  end
  return quads
end

local function findLabels(items, found)
  for _, item in ipairs(items) do
    if item.label then
      found[item.label] = found[item.label] or {}
      table.insert(found[item.label], item)
    elseif item.by then
      for _, step in ipairs(item.steps or { item.of }) do findLabels(step, found) end
    end
  end
  return found
end

-- Heads for a value from 0 to 1. It is safe to call in every frame.
-- The options are `duration` in seconds, `curve`, and `of`, a named value to set.
function Bar:set(value, options)
  local curve = find("curve", options and options.curve or "easeInEaseOut", CURVES)
  local changed = valueNamed(self, options and options.of)
  if not isNumber(value) then return warn(self.rig, "a value that is not a number was ignored") end
  local duration = options and options.duration or 0
  if not isFinite(duration) then
    warn(self.rig, "a duration that is not a finite number was taken as 0")
    duration = 0
  end
  changed:set(clamp(value, 0, 1), self.time, math.max(duration, 0), curve)
  if changed == self.main and self.awaitsValue then
    self.awaitsValue = false
    self.indeterminate = false
  end
end

-- Glides after progress that arrives as a stream, at any rate.
function Bar:follow(value)
  local last = self.main.steps[#self.main.steps]
  local isRepeat = last and isNumber(value) and last.target == clamp(value, 0, 1)
  if isRepeat and last.time + last.duration <= self.time + 0.25 then return end
  -- Each move outlasts the wait for the next report.
  local wait = self.time - (last and last.time or -1)
  self:set(value, { duration = clamp(wait > 0 and 1.25 * wait or last.duration, 0.2, 0.25), curve = "linear" })
end

-- What the main value, or a named one, shows now.
function Bar:get(name)
  return valueNamed(self, name):shown(self.time)
end

-- Gives a label a text, or with nil its own again.
function Bar:label(name, text)
  text = text and tostring(text)
  self.labels = self.labels or findLabels(self.data.draw, {})
  local labels = find("label", name, self.labels)
  if self.texts[name] == text then return end
  for character in (text or ""):gmatch(UTF8_CHARACTER) do
    for _, label in ipairs(labels) do
      if not label.glyphs[character] then
        warn(self.rig, ("the label '%s' has no glyph for '%s'; export it with --glyphs"):format(name, character))
      end
    end
  end
  self.texts[name] = text
  self.shown = nil
end

-- Moves the clock on. It never goes back.
function Bar:advance(seconds)
  if not isFinite(seconds) then return warn(self.rig, "a time step that is not a finite number was ignored") end
  self.time = self.time + math.max(seconds, 0)
end

-- What to draw now, bottom first: { page, sx, sy, sw, sh, x, y, w, h } and an optional opacity. Pages count from 0.
-- It is the same table until the picture changes.
function Bar:quads()
  for _, span in ipairs(self.spans) do
    local input = inputOf(self, span.item)
    if input < span.from or input >= span.to then self.shown = nil end
  end
  if not self.shown then
    self.spans = {}
    self.shown = resolve(self, self.data.draw, {})
  end
  return self.shown
end

-- Draws with the present transform and colour.
function Bar:draw(x, y)
  local rig = self.rig
  local red, green, blue, alpha = love.graphics.getColor()
  local filter = self.data.smooth and "linear" or "nearest"
  rig.source = rig.source or love.graphics.newQuad(0, 0, 1, 1, 1, 1)
  for _, q in ipairs(self:quads()) do
    local page = rig.pages[q[1] + 1]
    -- Setting a filter ends the batch, even if it is the same.
    if page:getFilter() ~= filter then page:setFilter(filter, filter) end
    rig.source:setViewport(q[2], q[3], q[4], q[5], page:getDimensions())
    love.graphics.setColor(red, green, blue, alpha * (q[10] or 1))
    love.graphics.draw(page, rig.source, (x or 0) + q[6], (y or 0) + q[7], 0, q[8] / q[4], q[9] / q[5])
  end
  love.graphics.setColor(red, green, blue, alpha)
end

local Rig = {}
Rig.__index = Rig

local function checkFormat(data)
  if type(data) ~= "table" or not data.rig then fail("this is not a rig; write one with `retrobar rig --for love`") end
  if data.rig ~= 1 then
    fail("the rig has format %s, and this player knows only 1; use the one written with it", data.rig)
  end
end

-- Takes a rig's table, and the images that its `pages` names.
function Rig.new(data, pages)
  checkFormat(data)
  for index, name in ipairs(data.pages) do
    if not pages[index] then fail("the page '%s' is missing", name) end
  end
  return setmetatable({ data = data, pages = pages, warnings = {} }, Rig)
end

-- Loads a rig and the pages beside it.
function Rig.load(path)
  if not love.filesystem.getInfo(path) then fail("cannot load '%s': there is no such file", path) end
  local data = love.filesystem.load(path)()
  checkFormat(data)
  local pages = {}
  for index, name in ipairs(data.pages) do
    local file = path:gsub("[^/]*$", "", 1) .. name
    -- LÖVE would halve the lengths of a page that is named like `hud@2x.png`.
    pages[index] = love.filesystem.getInfo(file) and love.graphics.newImage(file, { dpiscale = 1 })
  end
  return Rig.new(data, pages)
end

-- Makes a bar with values and a clock of its own. Set its `indeterminate` to show the marquee instead of the value.
function Rig:bar(name)
  local data = find("bar", name, self.data.bars)
  local main = Value.new(0)
  local bar = {
    rig = self, data = data, width = data.size[1], height = data.size[2], time = 0,
    indeterminate = data.indeterminate and true or false, awaitsValue = data.indeterminate == "untilValue",
    main = main, named = {}, inputs = { value = main }, texts = {}, spans = {},
  }
  for key, definition in pairs(data.values) do
    bar.named[key] = Value.new(definition)
    bar.inputs["values." .. key] = bar.named[key]
  end
  for _, value in pairs(bar.named) do
    if value.follower then
      value.leader = valueNamed(bar, value.follower.of)
      table.insert(value.leader.followers, value)
    end
  end
  return setmetatable(bar, Bar)
end

return Rig
