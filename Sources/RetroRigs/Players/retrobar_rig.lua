-- Plays the rigs that `retrobar rig --for love` writes, in LÖVE 11. Lengths are pixels.
--
--   local hp = require("retrobar_rig").load("hud.lua"):bar("hp")
--   hp:set(73 / 120)
--   hp:advance(seconds)
--   hp:draw(x, y)
--
-- A wrong name raises an error. No number or text does, so that a bar never stops a running game.
-- Only `Rig.load` and `draw` need LÖVE. The rest runs in any Lua from 5.1 on.

local floor, max, min = math.floor, math.max, math.min

-- Sixty steps of 1/60 s may add up to a little less than a second.
local CLOCK_TOLERANCE = 1e-9
local UTF8_CHARACTER = "[^\128-\191][\128-\191]*"
local DIGITS = { "0", "1", "2", "3", "4", "5", "6", "7", "8", "9" }
local NONE = {}

-- A curve has two control points, or evenly spaced samples as a follower does.
local CURVES = {
  linear = { curve = { 0, 1 } },
  easeIn = { 0.42, 0, 1, 1 },
  easeOut = { 0, 0, 0.58, 1 },
  easeInEaseOut = { 0.42, 0, 0.58, 1 },
  default = { 0.25, 0.1, 0.25, 1 },
  hold = { curve = { 0, 0 } },
}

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
  return min(max(value, least), most)
end

local function round(number)
  return floor(number + 0.5)
end

-- Only NaN differs from itself.
local function isNumber(value)
  return type(value) == "number" and value == value
end

local function isFinite(number)
  return isNumber(number) and math.abs(number) < math.huge
end

-- The last index of a sorted list whose entry is not above the input, or else the first.
local function lastNotAbove(list, input)
  local low = 1
  local high = #list + 1
  while high - low > 1 do
    local middle = floor((low + high) / 2)
    if list[middle] <= input then low = middle else high = middle end
  end
  return low
end

---- Values ----

local function bezier(t, first, second)
  return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t
end

-- How far a step has come when a share of its time has passed.
local function progress(curve, share)
  local samples = curve.curve
  if samples then
    local place = share * (#samples - 1)
    local index = min(floor(place), #samples - 2)
    return samples[index + 1] + (samples[index + 2] - samples[index + 1]) * (place - index)
  end
  local t = 0
  local stride = 0.5
  for _ = 1, 32 do
    if bezier(t + stride, curve[1], curve[3]) <= share then t = t + stride end
    stride = stride / 2
  end
  return bezier(t, curve[2], curve[4])
end

-- One of a bar's values. It remembers only the step that is running and those that wait, as a chain.
local Value = {}
Value.__index = Value

function Value.new(definition)
  local rule = type(definition) == "table" and definition or NONE
  local start = rule == NONE and definition or rule.start
  -- Until a real step comes, this one holds the start.
  local step = { time = -1, duration = 0, origin = start or 0, target = start or 0, curve = CURVES.linear }
  return setmetatable({
    rule = rule,
    isInput = rule == NONE,
    step = step,
    last = step,
    -- The steps that are over, kept to be used again.
    spare = {},
    -- When it stops moving.
    restTime = 0,
    -- When its completions were last called, within one call of `advance`.
    lastArrival = -1,
    shown = start or 0,
    -- The followers and effects that watch it.
    watchers = {},
  }, Value)
end

local function reached(step, time)
  if time >= step.time + step.duration then return step.target end
  local share = progress(step.curve, (time - step.time) / step.duration)
  return clamp(step.origin + (step.target - step.origin) * share, 0, 1)
end

function Value:hasStepped()
  return self.last.time >= 0
end

function Value:lastEnd()
  return self.last.time + self.last.duration
end

-- Forgets every step, and begins again at a number.
function Value:reset(start)
  self:cancelWaiting()
  self.step.time = -1
  self.step.duration = 0
  self.step.target = start
  self.restTime = 0
end

function Value:cancelWaiting()
  local step = self.step
  if not step.next then return end
  while step.next do
    table.insert(self.spare, step.next)
    step.next = step.next.next
  end
  self.last = step
  self.restTime = min(self.restTime, step.time + step.duration)
end

-- Notes when the value comes to rest, given that this is its last step. A step to where it already is does not count.
function Value:restAfter(step)
  self.restTime = step.origin ~= step.target and step.time + step.duration or min(self.restTime, step.time)
end

-- Adds a step that begins now or after all that wait. It replaces one of the same time, so calls do not pile up.
function Value:add(now, time, target, duration, curve, origin)
  local step = time > now and self.last or self.step
  origin = origin or reached(step, time)
  if time > now and time > step.time then
    step.next = table.remove(self.spare) or {}
    step = step.next
    step.next = false
    self.last = step
  end
  step.time = time
  step.duration = duration
  step.curve = curve
  step.origin = origin
  step.target = target
  self:restAfter(step)
  while step.next do
    step.next.origin = reached(step, step.next.time)
    step = step.next
    self:restAfter(step)
  end
end

-- Whether a follower may show `own` while its leader shows `lead`.
function Value:mayLag(own, lead)
  if self.rule.lags == "falls" then return own > lead end
  return self.rule.lags ~= "rises" or own < lead
end

-- A follower jumps to its leader if it is on the wrong side of it.
function Value:keepUp(now, lead)
  if self:mayLag(reached(self.step, now), lead) then return end
  self:cancelWaiting()
  self:add(now, now, lead, 0, CURVES.linear)
end

-- Gives a follower its late copy of a step, at which its leader went from `before` to `after`.
function Value:trail(now, target, before, after)
  if not self:hasStepped() then self:reset(self.rule.start or before) end
  self:keepUp(now, before)
  self:keepUp(now, after)
  -- A trail that already heads past the target is left to finish. Otherwise slow healing would restart it for ever.
  if self.rule.lags ~= "both" and self.rule.lags and self:mayLag(target, self.last.target) then return end
  local time = now + self.rule.delay
  local origin = reached(time > now and self.last or self.step, time)
  -- A trail never grows by itself: only its leader pushes it the other way.
  self:add(now, time, self:mayLag(origin, target) and target or origin, self.rule.duration, self.rule, origin)
end

function Value:fireUnlessRunning(now, time)
  if time < self:lastEnd() - CLOCK_TOLERANCE then return end
  self:add(now, time, 0, self.rule.lasts, CURVES.linear, 1)
end

function Value:awaitsArrival(target)
  return self.rule.on == "fills" and target == 1 or self.rule.on == "empties" and target == 0
end

-- Lets an effect see a new step of the value that it watches. A fall must end below both what showed and the earlier
-- target, so a small heal during an animated fall is no hit.
function Value:watch(now, step, before, earlierTarget)
  local on = self.rule.on
  local falls = step.target < min(before, earlierTarget)
  local rises = step.target > max(before, earlierTarget)
  -- The new step interrupts any arrival that the effect was waiting for.
  self:cancelWaiting()
  if on == "falls" and falls or on == "rises" and rises then
    self:fireUnlessRunning(now, now)
  elseif self:awaitsArrival(step.target) and before ~= step.target then
    self:fireUnlessRunning(now, now + step.duration)
  end
end

-- The host fires an effect, which starts again if it is running.
function Value:fire(now, strength)
  self:cancelWaiting()
  self:add(now, now, 0, self.rule.lasts * strength, CURVES.linear, strength)
  local arrival = self.source:lastEnd()
  if arrival > now and self:awaitsArrival(self.source.last.target) then self:fireUnlessRunning(now, arrival) end
end

-- A game sets its health in every frame. If each call started a new step, the value would never arrive.
function Value:isRedundant(target, endTime)
  return not self.source and self:hasStepped() and self.last.target == target and self:lastEnd() <= endTime
end

-- Takes a step that the host gave, and passes it on to the watchers.
function Value:play(now, target, duration, curve)
  if self.rule.lasts then return self:fire(now, target) end
  -- What is set before the clock starts is where the bar begins. It leaves no trail and fires nothing.
  if self.isInput and now + duration == 0 and self:lastEnd() <= 0 then
    self:reset(target)
    self.shown = target
    for _, watcher in ipairs(self.watchers) do
      if watcher.rule.delay and not watcher.isSetByHost then watcher:reset(target) end
    end
  end
  local before = self.shown
  if not self:hasStepped() then self:reset(before) end
  local earlierTarget = self.last.target
  self.isSetByHost = true
  self:add(now, now, target, duration, curve)
  for _, watcher in ipairs(self.watchers) do
    if watcher.rule.lasts then
      watcher:watch(now, self.step, before, earlierTarget)
    else
      watcher:trail(now, target, before, duration > 0 and before or target)
    end
  end
end

-- What it shows at a time that is not before the last one. The values that it depends on must be up to date.
function Value:valueAt(time, bar)
  if self.rule.sum then
    local total = 0
    for _, term in ipairs(self.rule.sum) do
      local isHidden = term[1] == "value" and bar.isMarquee
      total = total + (isHidden and 0 or term[2] * bar.inputs[term[1]].shown)
    end
    return min(total, 1)
  end
  while self.step.next and self.step.next.time <= time do
    table.insert(self.spare, self.step)
    self.step = self.step.next
  end
  local own = reached(self.step, time)
  if not self.rule.delay then return own end
  local lead = self.source.shown
  return (self:hasStepped() or self.rule.start) and self:mayLag(own, lead) and own or lead
end

---- Formulas ----

local COLOR_INPUTS = { red = 1, green = 2, blue = 3 }
local OPERATIONS = {}

local function readInput(bar, name)
  if name == "time" then
    bar.readsTime = true
    return bar.time + CLOCK_TOLERANCE
  end
  if name == "indeterminate" then return bar.isMarquee and 1 or 0 end
  if name == "length" then return bar.length end
  if COLOR_INPUTS[name] then return bar.channels[COLOR_INPUTS[name]] end
  return find("input", name, bar.inputs).shown
end

-- A formula's value, which is worked out at most once for each revision of the bar.
local function evaluate(bar, index)
  if bar.revisions[index + 1] ~= bar.revision then
    local formula = bar.data.formulas[index + 1]
    bar.results[index + 1] = OPERATIONS[formula[1]](bar, formula)
    bar.revisions[index + 1] = bar.revision
  end
  return bar.results[index + 1]
end

local function evaluateOr(bar, index, plain)
  return index and evaluate(bar, index) or plain
end

OPERATIONS["input"] = function(bar, formula)
  return readInput(bar, formula[2])
end

OPERATIONS["+"] = function(bar, formula)
  local total = formula[2]
  for index = 3, #formula, 2 do total = total + formula[index] * evaluate(bar, formula[index + 1]) end
  return total
end

-- The second operand is not read if it cannot matter, so that a hidden animation does not keep a bar awake.
OPERATIONS["*"] = function(bar, formula)
  local factor = evaluate(bar, formula[2])
  return factor == 0 and 0 or factor * evaluate(bar, formula[3])
end

OPERATIONS["min"] = function(bar, formula)
  return min(evaluate(bar, formula[2]), evaluate(bar, formula[3]))
end

OPERATIONS["max"] = function(bar, formula)
  return max(evaluate(bar, formula[2]), evaluate(bar, formula[3]))
end

OPERATIONS["floor"] = function(bar, formula)
  return floor(evaluate(bar, formula[2]))
end

OPERATIONS["table"] = function(bar, formula)
  local input = evaluate(bar, formula[2])
  local x = formula[3]
  local y = formula[4]
  local index = lastNotAbove(x, input)
  if input <= x[index] or index == #x then return y[index] end
  return y[index] + (y[index + 1] - y[index]) * (input - x[index]) / (x[index + 1] - x[index])
end

-- The index of the entry that a choice takes. Format 1 names an input where format 2 has a formula.
local function choose(bar, choice)
  local input = type(choice.by) == "string" and readInput(bar, choice.by) or evaluate(bar, choice.by)
  return lastNotAbove(choice.at, choice.period and input % choice.period or input)
end

---- Quads ----

-- The fields of a quad. Add an axis, 0 or 1, to a position or a size to get the one along it.
local PAGE, SOURCE, SOURCE_SIZE, TARGET, TARGET_SIZE, OPACITY, TINT, COSINE, SINE = 1, 2, 4, 6, 8, 10, 11, 14, 15

-- Appends a copy of a quad to the frame. The tables of earlier frames are used again.
local function push(bar, original)
  bar.count = bar.count + 1
  local quad = bar.pool[bar.count] or {}
  bar.pool[bar.count] = quad
  for field = PAGE, OPACITY - 1 do quad[field] = original[field] end
  quad[OPACITY] = original[OPACITY] or 1
  quad[TINT], quad[TINT + 1], quad[TINT + 2] = 1, 1, 1
  quad[COSINE], quad[SINE] = 1, 0
  return quad
end

local function isTurned(quad)
  return quad[COSINE] ~= 1 or quad[SINE] ~= 0
end

-- Gives a quad other edges on an axis, and the source that belongs there. Returns whether anything is left.
local function narrow(quad, axis, from, to)
  if from >= to then return false end
  local ratio = quad[SOURCE_SIZE + axis] / quad[TARGET_SIZE + axis]
  quad[SOURCE + axis] = quad[SOURCE + axis] + (from - quad[TARGET + axis]) * ratio
  quad[SOURCE_SIZE + axis] = (to - from) * ratio
  quad[TARGET + axis] = from
  quad[TARGET_SIZE + axis] = to - from
  return true
end

local function crop(quad, axis, size)
  local from = quad[TARGET + axis]
  return narrow(quad, axis, max(from, 0), min(from + quad[TARGET_SIZE + axis], size))
end

-- Stretches a part of a window's source from `low` to `high`, and appends what shows of that.
local function pushThrough(bar, window, low, high, offset, size)
  local axis = bar.axis
  local from = max(round(low), window[TARGET + axis])
  local to = min(round(high), window[TARGET + axis] + window[TARGET_SIZE + axis])
  if from >= to then return end
  local quad = push(bar, window)
  for field = TINT, SINE do quad[field] = window[field] end
  quad[SOURCE + axis] = quad[SOURCE + axis] + offset
  quad[SOURCE_SIZE + axis] = size
  quad[TARGET + axis] = low
  quad[TARGET_SIZE + axis] = high - low
  narrow(quad, axis, from, to)
end

local function slideBehind(bar, window, start, finish, beyond)
  local from = window[TARGET + bar.axis]
  local to = from + window[TARGET_SIZE + bar.axis]
  local size = window[SOURCE_SIZE + bar.axis]
  if beyond == "repeat" then
    local period = finish - start
    local copy = floor((from - start) / period)
    while start + copy * period < to do
      pushThrough(bar, window, start + copy * period, start + (copy + 1) * period, 0, size)
      copy = copy + 1
    end
    return
  end
  if beyond == "pad" then pushThrough(bar, window, from, round(start), 0, 1) end
  pushThrough(bar, window, start, finish, 0, size)
  if beyond == "pad" then pushThrough(bar, window, round(finish), to, size - 1, 1) end
end

---- Labels ----

-- The glyphs of the text that is being set, and how far each moves the pen.
local lineGlyphs = {}
local lineAdvances = {}

local function fontOf(bar, label)
  return type(label.glyphs) == "number" and bar.rig.data.fonts[label.glyphs + 1] or label.glyphs
end

-- Fills the line, and returns the number of its glyphs. A missing one has a stand-in: a gap for a space, and otherwise
-- the ten digits on top of one another, which make a block that cannot be misread as one of them.
local function fillLine(text, font)
  local count = 0
  local position = 1
  local character = text:match(UTF8_CHARACTER)
  while character do
    local glyph = font[character]
    for _, digit in ipairs((glyph or character == " ") and NONE or DIGITS) do
      count = count + 1
      lineGlyphs[count] = font[digit] or NONE
      lineAdvances[count] = 0
    end
    count = count + 1
    lineGlyphs[count] = glyph or NONE
    lineAdvances[count] = (glyph or font["0"] or NONE)[1] or 0
    position = text:find(character, position, true) + #character
    character = text:match(UTF8_CHARACTER, position)
  end
  return count
end

local function scaleToFit(bar, shrink, width)
  if not shrink or width <= 0 then return 1 end
  local scale = clamp(evaluate(bar, shrink.room) / width, 0, 1)
  return shrink.steps > 0 and max(floor(scale * shrink.steps + 1e-4), 1) / shrink.steps or scale
end

-- Appends a glyph's outline (part 0) or face (part 1). It has a pair of them for each place within a pixel.
local function pushGlyph(bar, label, glyph, part, pen, scale)
  local places = max(floor(#glyph / 2), 1)
  local place = round(pen * places)
  local box = glyph[2 + 2 * (place % places) + part]
  if not box then return end
  local middle = label.shrink and label.shrink.middle or 0
  local left = round(box[TARGET] * scale)
  local top = round(middle + (label.y + box[TARGET + 1] - middle) * scale)
  local quad = push(bar, box)
  quad[TARGET] = floor(place / places) + left
  quad[TARGET + 1] = top
  quad[TARGET_SIZE] = round((box[TARGET] + box[TARGET_SIZE]) * scale) - left
  quad[TARGET_SIZE + 1] = round(middle + (label.y + box[TARGET + 1] + box[TARGET_SIZE + 1] - middle) * scale) - top
end

local function spell(bar, label, text)
  local count = fillLine(text, fontOf(bar, label))
  local width = -(label.shrink and label.shrink.gap or 0)
  for index = 1, count do width = width + lineAdvances[index] end
  local scale = scaleToFit(bar, label.shrink, width)
  -- All outlines lie under all faces.
  for part = 0, 1 do
    local pen = label.x + evaluateOr(bar, label.shift, 0) - label.align * width * scale
    for index = 1, count do
      pushGlyph(bar, label, lineGlyphs[index], part, pen, scale)
      pen = pen + lineAdvances[index] * scale
    end
  end
end

local function findLabels(items, found)
  for _, item in ipairs(items) do
    if item.label then
      found[item.label] = found[item.label] or {}
      table.insert(found[item.label], item)
    end
    for _, step in ipairs(item.steps or { item.of or item.baked }) do findLabels(step, found) end
  end
  return found
end

---- Items ----

-- Appends the quads of a list of items. Each sort of item first resolves its own, and then changes those.
local resolve

local function resolveQuad(bar, item)
  local start = evaluateOr(bar, item[11], 0)
  local size = item[TARGET_SIZE + bar.axis] + (evaluateOr(bar, item[12], 0) - start)
  if size <= 0 then return end
  local quad = push(bar, item)
  quad[TARGET + bar.axis] = quad[TARGET + bar.axis] + start
  quad[TARGET_SIZE + bar.axis] = size
end

local function resolveFlipBook(bar, item)
  local origin = item.origins[choose(bar, item)]
  if not origin then return end
  local first = bar.count + 1
  resolve(bar, item.of)
  for index = first, bar.count do
    local quad = bar.pool[index]
    quad[PAGE] = origin[1]
    quad[SOURCE] = quad[SOURCE] + origin[2]
    quad[SOURCE + 1] = quad[SOURCE + 1] + origin[3]
  end
end

local function resolveSlide(bar, item)
  local start = evaluate(bar, item.slide[1])
  local finish = evaluate(bar, item.slide[2])
  if finish - start < 1 then return end
  local pool = bar.pool
  local first = bar.count + 1
  resolve(bar, item.of)
  local windowCount = bar.count - first + 1
  for index = first, bar.count do slideBehind(bar, pool[index], start, finish, item.beyond) end
  -- What shows through the windows takes their place.
  bar.count = bar.count - windowCount
  for index = first, bar.count do pool[index], pool[index + windowCount] = pool[index + windowCount], pool[index] end
end

local function turn(quad, cosine, sine)
  local x, y = quad[TARGET], quad[TARGET + 1]
  quad[TARGET] = cosine * x - sine * y
  quad[TARGET + 1] = sine * x + cosine * y
  quad[COSINE], quad[SINE] = cosine, sine
end

local function resolveGroup(bar, item)
  local opacity = evaluateOr(bar, item.opacity, 1)
  if opacity <= 0 then return end
  local x = evaluateOr(bar, item.x, 0)
  local y = evaluateOr(bar, item.y, 0)
  local first = bar.count + 1
  resolve(bar, item.of)
  for index = first, bar.count do
    local quad = bar.pool[index]
    if item.turn then turn(quad, evaluate(bar, item.turn[1]), evaluate(bar, item.turn[2])) end
    quad[TARGET] = quad[TARGET] + x
    quad[TARGET + 1] = quad[TARGET + 1] + y
    quad[OPACITY] = quad[OPACITY] * opacity
    for channel, formula in ipairs(item.tint or NONE) do
      quad[TINT + channel - 1] = quad[TINT + channel - 1] * evaluate(bar, formula)
    end
  end
end

local function resolveLabel(bar, item)
  local text = bar.texts[item.label] or item.text and item.text.strings[choose(bar, item.text)]
  if text then spell(bar, item, text) else resolve(bar, item.baked or NONE) end
end

function resolve(bar, items)
  for _, item in ipairs(items) do
    if item[PAGE] then
      resolveQuad(bar, item)
    elseif item.steps then
      resolve(bar, item.steps[choose(bar, item)])
    elseif item.origins then
      resolveFlipBook(bar, item)
    elseif item.slide then
      resolveSlide(bar, item)
    elseif item.glyphs then
      resolveLabel(bar, item)
    else
      resolveGroup(bar, item)
    end
  end
end

-- Makes the first `count` quads of the pool those of the present frame.
local function resolveFrame(bar)
  if bar.resolvedRevision == bar.revision then return end
  bar.resolvedRevision = bar.revision
  bar.count = 0
  resolve(bar, bar.data.draw)
  -- Format 1 lets a host's text reach beyond the picture.
  if bar.rig.data.rig == 1 then return end
  local pool = bar.pool
  local hasTurns = bar.data.turned
  local kept = 0
  for index = 1, bar.count do
    local quad = pool[index]
    if hasTurns and isTurned(quad) or crop(quad, bar.axis, bar.length) and crop(quad, 1 - bar.axis, bar.thickness) then
      for field = TARGET, TARGET_SIZE + 1 do quad[field] = quad[field] * bar.zoom end
      kept = kept + 1
      pool[kept], pool[index] = quad, pool[kept]
    end
  end
  bar.count = kept
end

---- Bars ----

local Bar = {}

-- Notes that the picture may have changed.
local function invalidate(bar)
  bar.revision = bar.revision + 1
  bar.readsTime = false
end

-- Brings what the values show up to date, and notes when they come to rest.
local function refresh(bar)
  bar.restTime = bar.main:lastEnd()
  for _, value in ipairs(bar.values) do
    local shown = value:valueAt(bar.time, bar)
    if shown ~= value.shown then invalidate(bar) end
    value.shown = shown
    bar.restTime = max(bar.restTime, value.restTime)
  end
end

-- When a value and its followers are at rest.
local function arrivalTime(value)
  local time = max(value:lastEnd(), 0)
  for _, watcher in ipairs(value.watchers) do
    if watcher.rule.delay then time = max(time, watcher.restTime) end
  end
  return time
end

local function moveClock(bar, time)
  if time <= bar.time then return end
  local wasMoving = bar.time < bar.restTime
  bar.time = time
  if bar.readsTime then invalidate(bar) end
  if wasMoving then refresh(bar) end
end

local function addCompletion(bar, value, done)
  if not done then return end
  value.completions = value.completions or {}
  table.insert(value.completions, done)
  bar.mayHaveCompletions = true
end

-- Calls a value's completions. They may set it again, so `successor` takes their place first.
local function complete(bar, value, arrived, successor)
  local due = value.completions or NONE
  value.completions = nil
  addCompletion(bar, value, successor)
  for _, done in ipairs(due) do done(arrived) end
end

-- Of the values that have completions, the one that arrives first, and when.
local function nextArrival(bar)
  local first = nil
  local time = math.huge
  for _, value in ipairs(bar.values) do
    if value.completions and arrivalTime(value) < time then
      first = value
      time = arrivalTime(value)
    end
  end
  bar.mayHaveCompletions = first ~= nil
  return first, time
end

local function showMarquee(bar, isShown)
  if isShown and bar.data.marquee == false then fail("this bar has no marquee; export it without --no-marquee") end
  bar.awaitsValue = false
  if bar.isMarquee == isShown then return end
  bar.isMarquee = isShown
  invalidate(bar)
  refresh(bar)
end

local function play(bar, value, target, duration, curve, done)
  local isAtRest = bar.time >= bar.restTime - CLOCK_TOLERANCE
  -- At rest, a completion still waits for the duration, although nothing moves.
  if value:isRedundant(target, bar.time + duration) and not (done and isAtRest) then
    return addCompletion(bar, value, done)
  end
  local hadArrived = bar.time >= arrivalTime(value) - CLOCK_TOLERANCE
  -- A start is written straight into `shown`, where `refresh` would see no change.
  if bar.time == 0 then invalidate(bar) end
  -- A follower's steps that move nothing may have begun while the bar was at rest.
  if isAtRest then refresh(bar) end
  value:play(bar.time, target, duration, curve)
  refresh(bar)
  if bar.awaitsValue and value == bar.main then showMarquee(bar, false) end
  complete(bar, value, hadArrived, done)
end

local function valueNamed(bar, name)
  return name == nil and bar.main or find("value", name, bar.named)
end

local function settableValue(bar, name)
  local value = valueNamed(bar, name)
  if value.rule.sum then fail("'%s' is a sum, which cannot be set; set one of its parts", name) end
  if value.rule.states then
    fail("'%s' takes a state and not a number; its states are %s", name, table.concat(value.rule.states, ", "))
  end
  return value
end

local function setValue(bar, value, number, duration, curve, done)
  if isNumber(number) then return play(bar, value, clamp(number, 0, 1), duration, curve, done) end
  warn(bar.rig, "a value that is not a number was ignored")
  if done then done(false) end
end

local function optionsOf(options, example)
  if options ~= nil and type(options) ~= "table" then fail("the options must be a table, as in %s", example) end
  return options or NONE
end

-- Heads for a value from 0 to 1. It is safe to call in every frame.
-- The options are `duration` in seconds, `curve`, `of`, a named value to set, and `done`. That function is called
-- exactly once: with true when the value and its followers are at rest, or with false if another set comes first.
function Bar:set(number, options)
  options = optionsOf(options, "set(0.5, { duration = 0.3 })")
  local curve = find("curve", options.curve or "easeInEaseOut", CURVES)
  local value = settableValue(self, options.of)
  if options.done and type(options.done) ~= "function" then fail("`done` must be a function") end
  local duration = options.duration or 0
  if not isFinite(duration) then
    warn(self.rig, "a duration that is not a finite number was taken as 0")
    duration = 0
  end
  setValue(self, value, number, max(duration, 0), curve, options.done)
end

-- Glides after progress that arrives as a stream, at any rate. The option `of` names the value.
function Bar:follow(number, options)
  local value = settableValue(self, optionsOf(options, 'follow(0.5, { of = "buffer" })').of)
  local last = value.last
  if isNumber(number) and value:isRedundant(clamp(number, 0, 1), self.time + 0.25) then return end
  -- Each move outlasts the wait for the next report.
  local wait = self.time - last.time
  setValue(self, value, number, clamp(wait > 0 and 1.25 * wait or last.duration, 0.2, 0.25), CURVES.linear)
end

-- Puts a named value in one of its states.
function Bar:state(name, state)
  local value = find("value", name, self.named)
  local states = value.rule.states or fail("'%s' has no states", name)
  local wanted = tostring(state):lower()
  for index, known in ipairs(states) do
    if known == wanted then return play(self, value, (index - 1) / max(#states - 1, 1), 0, CURVES.linear) end
  end
  fail("unknown state '%s'; there is: %s", tostring(state), table.concat(states, ", "))
end

-- Fires an effect. One that is running starts again.
function Bar:trigger(name)
  local value = find("value", name, self.named)
  if not value.rule.lasts then fail("'%s' is not an effect", name) end
  play(self, value, 1, 0, CURVES.linear)
end

-- What the main value, or a named one, shows now.
function Bar:get(name)
  return valueNamed(self, name).shown
end

-- Gives a label a text, or with nil its own again.
function Bar:label(name, text)
  text = text and tostring(text) or nil
  local known = self.rig.labels
  known[self.data] = known[self.data] or findLabels(self.data.draw, {})
  local labels = find("label", name, known[self.data])
  if self.texts[name] == text then return end
  for character in (text or ""):gmatch(UTF8_CHARACTER) do
    for _, label in ipairs(labels) do
      if not fontOf(self, label)[character] then
        warn(self.rig, ("the label '%s' has no glyph for '%s'; export it with --glyphs"):format(name, character))
      end
    end
  end
  self.texts[name] = text
  invalidate(self)
end

-- Sets the picture's length along the bar, as near as the rig allows. `width` and `height` tell the result.
function Bar:resize(pixels)
  local lengths = self.data.lengths
  if not lengths then fail("this bar cannot be resized: %s", self.data.fixed or "its rig is old; export it again") end
  if not isNumber(pixels) then return warn(self.rig, "a length that is not a number was ignored") end
  local length = round(clamp(pixels, lengths[1], lengths[2]) / self.zoom)
  if length == self.length then return end
  self.length = length
  self[self.axis == 0 and "width" or "height"] = length * self.zoom
  invalidate(self)
end

-- The red, green and blue of a colour, from 0 to 1. They are -1 for none.
local function channelsOf(color)
  if color == nil then return -1, -1, -1 end
  if type(color) == "table" and #color >= 3 then return color[1], color[2], color[3] end
  local digits = type(color) == "string" and (color:match("^#%x%x%x%x%x%x$") or color:match("^#%x%x%x$"))
  if not digits then fail("'%s' is not a colour; write \"#e01030\", or { r, g, b } from 0 to 1", tostring(color)) end
  if #digits == 4 then digits = digits:gsub("%x", "%0%0") end
  local number = tonumber(digits:sub(2), 16)
  return floor(number / 65536) / 255, floor(number / 256) % 256 / 255, number % 256 / 255
end

local function setChannel(bar, channel, level)
  if bar.channels[channel] ~= level then invalidate(bar) end
  bar.channels[channel] = level
end

local function setColor(bar, color)
  if color ~= nil and not bar.data.recolors then
    fail("this bar cannot be recoloured: %s", bar.data.uncolored or "export it with --recolor")
  end
  local red, green, blue = channelsOf(color)
  if not (isNumber(red) and isNumber(green) and isNumber(blue)) then
    return warn(bar.rig, "a colour with a part that is not a number was ignored")
  end
  local least = color and 0 or -1
  setChannel(bar, 1, clamp(red, least, 1))
  setChannel(bar, 2, clamp(green, least, 1))
  setChannel(bar, 3, clamp(blue, least, 1))
  bar.givenColor = color or false
end

-- Where `track`, `fill` or a named layer is now, in the picture: its x, y, width and height.
function Bar:frame(name)
  local formulas = find("frame", name, self.data.frames or NONE)
  local zoom = self.zoom
  return zoom * evaluate(self, formulas[1]), zoom * evaluate(self, formulas[2]),
    zoom * evaluate(self, formulas[3]), zoom * evaluate(self, formulas[4])
end

-- Moves the clock on, never back, and calls the completions that fall due.
function Bar:advance(seconds)
  if not isFinite(seconds) then return warn(self.rig, "a time step that is not a finite number was ignored") end
  local goal = self.time + max(seconds, 0)
  -- A completion sees the clock at its arrival, so what it starts does not depend on the size of the step.
  -- One that keeps starting steps of no duration waits for the next call.
  for _, value in ipairs(self.mayHaveCompletions and self.values or NONE) do value.lastArrival = -1 end
  while self.mayHaveCompletions do
    local value, arrival = nextArrival(self)
    if arrival > goal + CLOCK_TOLERANCE or arrival <= value.lastArrival then break end
    value.lastArrival = arrival
    moveClock(self, arrival)
    complete(self, value, true)
  end
  -- An end that is a rounding error away is reached, so that the exact value shows.
  if self.main:lastEnd() - goal <= CLOCK_TOLERANCE then goal = max(goal, self.main:lastEnd()) end
  if self.restTime - goal <= CLOCK_TOLERANCE then goal = max(goal, self.restTime) end
  moveClock(self, goal)
end

-- What to draw now, bottom first: { page, sx, sy, sw, sh, x, y, w, h, opacity, red, green, blue, cosine, sine }.
-- Pages count from 0. It is the same list while the bar is still. The quads are used again, so copy what you keep.
-- If the bar has tints, say with `tinted = true` that you multiply each quad's colours by them. If it has turns, say
-- with `turned = true` that you turn each quad clockwise about its x and y.
function Bar:quads(options)
  options = optionsOf(options, "quads({ tinted = true })")
  if self.data.tinted and not options.tinted then
    fail("this bar has tinted quads; call quads({ tinted = true }), and multiply each by its red, green and blue")
  end
  if self.data.turned and not options.turned then
    fail("this bar has turned quads; call quads({ turned = true }), and turn each about its x and y")
  end
  if self.listedRevision ~= self.revision then
    resolveFrame(self)
    self.listedRevision = self.revision
    -- Two lists take turns, so that a host can tell a change by comparing them.
    self.list, self.otherList = self.otherList, self.list
    for index = #self.list, self.count + 1, -1 do self.list[index] = nil end
    for index = 1, self.count do self.list[index] = self.pool[index] end
  end
  return self.list
end

-- Draws with the present transform and colour.
function Bar:draw(x, y)
  local rig = self.rig
  local pages = rig.pages or fail("this bar's rig has been destroyed")
  local red, green, blue, alpha = love.graphics.getColor()
  local filter = self.data.smooth and "linear" or "nearest"
  local hasTurns = self.data.turned
  local page, pageWidth, pageHeight
  rig.source = rig.source or love.graphics.newQuad(0, 0, 1, 1, 1, 1)
  resolveFrame(self)
  for index = 1, self.count do
    local q = self.pool[index]
    if page ~= pages[q[PAGE] + 1] then
      page = pages[q[PAGE] + 1]
      pageWidth, pageHeight = page:getDimensions()
      -- Setting a filter ends the batch, even if it is the same.
      if page:getFilter() ~= filter then page:setFilter(filter, filter) end
    end
    rig.source:setViewport(q[2], q[3], q[4], q[5], pageWidth, pageHeight)
    love.graphics.setColor(red * q[11], green * q[12], blue * q[13], alpha * q[10])
    local angle, scale = 0, 1
    -- A cosine and a sine that come from tables can also scale the quad a little.
    if hasTurns then angle, scale = math.atan2(q[SINE], q[COSINE]), math.sqrt(q[COSINE] ^ 2 + q[SINE] ^ 2) end
    local scaleX, scaleY = scale * q[8] / q[4], scale * q[9] / q[5]
    love.graphics.draw(page, rig.source, (x or 0) + q[6], (y or 0) + q[7], angle, scaleX, scaleY)
  end
  love.graphics.setColor(red, green, blue, alpha)
end

-- `indeterminate` and `color` are not stored under those names, so that the bar hears of each assignment.
local BAR_METATABLE = {}

function BAR_METATABLE.__index(bar, key)
  if key == "indeterminate" then return bar.isMarquee end
  if key == "color" then return bar.givenColor or nil end
  return Bar[key]
end

function BAR_METATABLE.__newindex(bar, key, value)
  if key == "indeterminate" then return showMarquee(bar, value and true or false) end
  if key == "color" then return setColor(bar, value) end
  rawset(bar, key, value)
end

-- Makes a bar's values, and lists each after those that it depends on.
local function addValues(bar)
  local sums = {}
  for name, definition in pairs(bar.data.values) do
    local value = Value.new(definition)
    bar.named[name] = value
    bar.inputs["values." .. name] = value
    if value.rule.sum then
      table.insert(sums, value)
    else
      table.insert(bar.values, value.isInput and 1 or #bar.values + 1, value)
    end
  end
  for _, value in ipairs(bar.values) do
    if value.rule.delay or value.rule.lasts then
      value.source = valueNamed(bar, value.rule.of)
      table.insert(value.source.watchers, value)
    end
  end
  for _, sum in ipairs(sums) do table.insert(bar.values, sum) end
  refresh(bar)
end

---- Rigs ----

local Rig = {}
Rig.__index = Rig

local function checkFormat(data)
  if type(data) ~= "table" or not data.rig then fail("this is not a rig; write one with `retrobar rig --for love`") end
  if data.rig ~= 1 and data.rig ~= 2 then
    fail("the rig has format %s, and this player knows only 1 and 2; use the one written with it", tostring(data.rig))
  end
end

-- Takes a rig's table, and the images that its `pages` names.
function Rig.new(data, pages)
  checkFormat(data)
  for index, name in ipairs(data.pages) do
    if not pages[index] then fail("the page '%s' is missing", name) end
  end
  local bars = setmetatable({}, { __mode = "k" })
  return setmetatable({ data = data, pages = pages, bars = bars, labels = {}, warnings = {} }, Rig)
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

-- Makes a bar with values and a clock of its own. Set its `indeterminate` to show the marquee instead of the value,
-- and its `color` to "#e01030", to { r, g, b } from 0 to 1, or to nil for the exported one.
function Rig:bar(name)
  if not self.pages then fail("this rig has been destroyed") end
  local data = find("bar", name, self.data.bars)
  local main = Value.new(0)
  local axis = data.vertical and 1 or 0
  local zoom = data.zoom or 1
  local bar = {
    rig = self,
    data = data,
    width = data.size[1],
    height = data.size[2],
    time = 0,
    axis = axis,
    zoom = zoom,
    -- These two are in pixels before the zoom.
    length = data.size[1 + axis] / zoom,
    thickness = data.size[2 - axis] / zoom,
    isMarquee = data.indeterminate and true or false,
    awaitsValue = data.indeterminate == "untilValue",
    givenColor = false,
    channels = { -1, -1, -1 },
    texts = {},
    main = main,
    values = { main },
    named = {},
    -- The values by the names that formulas know them by.
    inputs = { value = main },
    restTime = 0,
    mayHaveCompletions = false,
    -- It counts the changes. What was worked out for the present revision still holds.
    revision = 1,
    resolvedRevision = 0,
    listedRevision = 0,
    readsTime = false,
    results = {},
    revisions = {},
    pool = {},
    count = 0,
    list = {},
    otherList = {},
  }
  for index = 1, #(data.formulas or NONE) do
    bar.results[index] = 0
    bar.revisions[index] = 0
  end
  addValues(bar)
  self.bars[bar] = true
  return setmetatable(bar, BAR_METATABLE)
end

-- Frees the pages. The bars can no longer be drawn, and a `done` that still waits is called with false.
function Rig:destroy()
  for _, page in ipairs(self.pages or NONE) do
    if type(page) == "userdata" and page.release then page:release() end
  end
  self.pages = nil
  for bar in pairs(self.bars) do
    for _, value in ipairs(bar.values) do complete(bar, value, false) end
  end
end

return Rig
