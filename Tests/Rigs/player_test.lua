-- Tests the player with no engine, in LuaJIT and in Lua 5.4. A test that fails raises an error.
local Rig = require("retrobar_rig")

-- The compiler's traces would count as what a frame allocates.
if jit then jit.off() end

local DIGIT = { 5, false, { 0, 0, 0, 5, 7, 0, 0, 5, 7 } }
local TINTED = { tinted = true }
local DATA = {
  rig = 2,
  pages = { "page.png" },
  bars = {
    hp = {
      size = { 200, 20 },
      zoom = 2,
      lengths = { 80, 400 },
      recolors = true,
      tinted = true,
      marquee = false,
      values = {
        buffer = 0,
        echo = { delay = 0.25, duration = 0.25, curve = { 0, 1 } },
        status = { states = { "normal", "poisoned" }, start = 0 },
        total = { sum = { { "value", 1 }, { "values.buffer", 1 } } },
      },
      formulas = { { "input", "length" }, { "input", "value" }, { "*", 0, 1 }, { "+", 0 }, { "input", "green" } },
      frames = { fill = { 3, 3, 2, 3 } },
      draw = {
        { tint = { 3, 4, 3 }, of = { { 0, 0, 0, 1, 10, 0, 0, 0, 10, 1, 3, 2 } } },
        { slide = { 2, 0 }, beyond = "pad", of = { { 0, 0, 0, 8, 10, 0, 0, 40, 10 } } },
        {
          label = "count", x = 0, y = 0, align = 0, glyphs = { ["0"] = DIGIT, ["1"] = DIGIT },
          text = { by = 1, at = { 0, 0.5 }, strings = { "0", "10" } },
        },
      },
    },
    -- The first quad is turned by (1 - value, value) and then moved, and the second is not.
    dial = {
      size = { 40, 40 },
      zoom = 2,
      turned = true,
      values = {},
      formulas = { { "input", "value" }, { "+", 1, -1, 0 }, { "+", 10 } },
      draw = {
        { y = 2, of = { { turn = { 1, 0 }, x = 2, of = { { 0, 0, 0, 12, 2, 3, 1, 12, 2 } } } } },
        { 0, 0, 0, 1, 1, 0, 0, 1, 1 },
      },
    },
    spinner = {
      size = { 8, 8 },
      indeterminate = "untilValue",
      fixed = "it is round",
      uncolored = "it has a palette",
      values = {},
      formulas = { { "input", "indeterminate" }, { "input", "time" }, { "*", 0, 1 } },
      draw = { { by = 2, at = { 0, 1 }, steps = { {}, { { 0, 8, 0, 8, 8, 0, 0, 8, 8 } } } } },
    },
  },
}

local tests = {}

local function makeBar(name)
  return Rig.new(DATA, { {} }):bar(name or "hp")
end

local function expect(found, wanted)
  if found ~= wanted then error(("%s, and not %s"):format(tostring(found), tostring(wanted)), 2) end
end

local function expectError(words, call, ...)
  local succeeded, message = pcall(call, ...)
  if succeeded or not message:find(words, 1, true) then error(("%s lacks '%s'"):format(tostring(message), words), 2) end
end

local function bytesAllocatedBy(work)
  collectgarbage("stop")
  local before = collectgarbage("count")
  work()
  local bytes = 1024 * (collectgarbage("count") - before)
  collectgarbage("restart")
  return bytes
end

function tests.lengthIsRoundedToTheZoomAndClamped()
  local bar = makeBar()
  bar:set(0.5)
  for _, pair in ipairs({ { 120.9, 120 }, { 121, 122 }, { 0 / 0, 122 }, { -5, 80 }, { math.huge, 400 } }) do
    bar:resize(pair[1])
    expect(bar.width, pair[2])
    expect(select(3, bar:frame("fill")), pair[2] / 2)
    expect(bar:quads(TINTED)[1][8], pair[2] / 2)
  end
end

function tests.colorHasSeveralForms()
  local bar = makeBar()
  bar:set(1)
  for _, color in ipairs({ "#ff3300", "#F30", { 1, 0.2, 0 } }) do
    bar.color = color
    bar.color = { 0 / 0, 0, 0 }
    expect(bar.color, color)
    expect(bar:quads(TINTED)[1][12], 0.2)
    bar.color = nil
    expect(bar:quads(TINTED)[1][12], -1)
  end
end

function tests.wrongCallSaysWhatToDo()
  local bar = makeBar()
  local spinner = makeBar("spinner")
  expectError("{ duration = 0.3 }", bar.set, bar, 0.5, 0.3)
  expectError("{ tinted = true }", bar.quads, bar)
  expectError("is a sum", bar.set, bar, 1, { of = "total" })
  expectError("normal, poisoned", bar.follow, bar, 1, { of = "status" })
  expectError("unknown state 'frozen'", bar.state, bar, "status", "frozen")
  expectError("not an effect", bar.trigger, bar, "buffer")
  expectError("unknown frame 'track'", bar.frame, bar, "track")
  expectError("not a colour", function() bar.color = "reddish" end)
  expectError("--no-marquee", function() bar.indeterminate = true end)
  expectError("it is round", spinner.resize, spinner, 100)
  expectError("it has a palette", function() spinner.color = "#f00" end)
end

function tests.quadIsCutOnlyWhileItIsNotTurned()
  local bar = makeBar("dial")
  local function numbers(index)
    -- Lua 5.4 writes a whole float with ".0".
    return (table.concat(bar:quads({ turned = true })[index], " "):gsub("%.0", ""))
  end
  expectError("{ turned = true }", bar.quads, bar, TINTED)
  bar:set(1)
  expect(numbers(1), "0 0 0 12 2 18 26 24 4 1 1 1 1 0 1")
  expect(numbers(2), "0 0 0 1 1 0 0 2 2 1 1 1 1 1 0")
  bar:set(0)
  expect(numbers(1), "0 0 0 7 2 26 22 14 4 1 1 1 1 1 0")
end

function tests.doneIsCalledOnce()
  local bar = makeBar()
  local calls = ""
  local function options(name, duration, of)
    local function done(arrived) calls = calls .. name .. (arrived and "+" or "-") end
    return { duration = duration, of = of, done = done }
  end
  bar:set(0.5, options("a", 1))
  bar:set(1, options("b", 0.1))
  bar:set(1, options("c", 0.1))
  bar:set(0 / 0, options("d", 0.1))
  bar:set(1, options("e", 0.2, "buffer"))
  bar:advance(0.4)
  -- The main value has arrived, but not its follower.
  expect(calls, "a-d-e+")
  bar:advance(0.1)
  bar:set(1, options("f", 1))
  bar:advance(0.9)
  expect(calls, "a-d-e+b+c+")
  bar.rig:destroy()
  bar:advance(1)
  expect(calls, "a-d-e+b+c+f-")
  expectError("destroyed", bar.draw, bar)
end

function tests.doneThatStartsAgainKeepsTime()
  local bar = makeBar("spinner")
  local function fill()
    bar:set(0)
    bar:set(1, { duration = 1, curve = "linear", done = fill })
  end
  fill()
  bar:advance(3.25)
  expect(bar:get(), 0.25)
  local count = 0
  local function jump()
    count = count + 1
    bar:set(count % 2, { done = jump })
  end
  bar = makeBar("spinner")
  jump()
  bar:advance(1)
  expect(count, 2)
end

function tests.followMovesANamedValue()
  local bar = makeBar()
  bar:follow(1, { of = "buffer" })
  bar:advance(0.125)
  expect(bar:get("buffer"), 0.5)
  expect(bar:get(), 0)
end

function tests.onlyAMarqueeThatWaitsForAValueEndsWithOne()
  for _, isChosen in ipairs({ false, true }) do
    local bar = makeBar("spinner")
    if isChosen then bar.indeterminate = true end
    bar:set(0.5)
    expect(bar.indeterminate, isChosen)
  end
end

function tests.quadsAreTheSameListWhileTheBarIsStill()
  local bar = makeBar("spinner")
  local before = bar:quads()
  bar:advance(1)
  expect(bar:quads() == before, false)
  bar:set(0.5)
  before = bar:quads()
  bar:advance(1)
  bar:set(0.5)
  expect(bar:quads(), before)
end

function tests.missingGlyphHasAStandIn()
  local bar = makeBar()
  local count = #bar:quads(TINTED)
  bar:label("count", "é")
  expect(#bar:quads(TINTED), count + 1)
end

function tests.movingBarAllocatesNothing()
  local bar = makeBar()
  local function play()
    for frame = 1, 200 do
      bar:set(frame % 50 / 50)
      bar:advance(1 / 64)
      bar:quads(TINTED)
    end
  end
  -- The first rounds fill the player's pools, and Lua's own stack.
  bytesAllocatedBy(play)
  bytesAllocatedBy(play)
  expect(bytesAllocatedBy(play), 0)
end

function tests.callsDoNotPileUp()
  local bar = makeBar()
  bar:advance(1)
  local bytes = bytesAllocatedBy(function()
    for index = 1, 50000 do bar:set(index % 7 / 7) end
  end)
  expect(bytes < 4096, true)
end

for _, test in pairs(tests) do test() end
print("done")
