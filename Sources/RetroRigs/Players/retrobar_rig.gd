# Plays the rigs that `retrobar rig --for godot` writes, in Godot 3 and 4. Lengths are pixels.
#
#   var hp = preload("retrobar_rig.gd").new(preload("hud.gd"), "hp")
#   add_child(hp)
#   hp.set_value(73.0 / 120)
#   hp.indeterminate = true  # Shows the marquee instead. In a subclass, write `self.indeterminate`.
#
# To place a bar in the editor instead, attach retrobar_node.gd to a Control.
#
# The bar keeps its own clock, and runs no script while it is still. A call with a wrong name
# reports an error and returns false. No number or text is an error.
#
# Godot 3's `min`, `max` and `clamp` round to 32 bits, which could put a value on the wrong side of
# a stop. That is why this file compares by hand.
# gdlint: disable=max-file-lines
extends Control

# Follows a `set_value` of the main value that has a duration: with true when that value and its
# followers are at rest, or with false if another change comes first.
signal finished(arrived)

# A curve has two control points, or evenly spaced samples as a follower does.
const CURVES: Dictionary = {
	"linear": {"curve": [0.0, 1.0]},
	"easeIn": {"controls": [0.42, 0.0, 1.0, 1.0]},
	"easeOut": {"controls": [0.0, 0.0, 0.58, 1.0]},
	"easeInEaseOut": {"controls": [0.42, 0.0, 0.58, 1.0]},
	"default": {"controls": [0.25, 0.1, 0.25, 1.0]},
	"hold": {"curve": [0.0, 0.0]},
}
# Sixty steps of 1/60 s may add up to a little less than a second.
const CLOCK_TOLERANCE: float = 1e-9
# A property cannot be null, so `Color.TRANSPARENT` stands for the exported colour too.
const OWN_COLOR: Color = Color(1, 1, 1, 0)
const UNCHOSEN: String = "choose a rig, such as hud.gd, and one of its bars"

# The bar's clock. While the bar is still it stands, and it catches up at the next change.
var time: float = 0.0

var _is_godot_3: bool = Engine.get_version_info().major == 3
var _redraw_method: String = _find_redraw_method()
var _data: Dictionary = {"size": [0, 0]}
var _size: Vector2 = Vector2()
# In pixels before the zoom.
var _length: float = 0.0
# The host's red, green and blue, or -1 for none.
var _channels: Array = [-1.0, -1.0, -1.0]
# The script that `RetroBarCompiler` wrote for this bar.
var _program: Object = null
# What the bars of this name share: their scripts, their labels, and what those are made from.
var _design: Dictionary = {"labels": {}}
var _pages: Array = []
# The rig and its textures, held so that the next bar finds them loaded.
var _originals: Array = []
# The messages that have been logged. The bars of one rig share them.
var _warnings: Dictionary = {}
var _typesetter: RetroBarTypesetter = RetroBarTypesetter.new()
# The rig and the name that a placed bar's properties ask for.
var _wanted: Array = [null, ""]
# The last error, which the editor shows beside a placed bar.
var _error: String = UNCHOSEN

var _main: RetroBarValue = RetroBarValue.new(0.0)
var _named: Dictionary = {}
# Each value comes after those that it depends on.
var _values: Array = [_main]
# When every value is at rest.
var _rest_time: float = 0.0
var _is_marquee: bool = false
var _awaits_value: bool = false
# The earliest time at which `finished` is due, or -1 if nothing waits for it.
var _finish_time: float = -1.0

# It ticks once in each frame, and is paused while the bar is still.
var _ticker: Timer = _make_ticker()
var _stays_awake: bool = true
# The frame at which the clock was last right, or -1 while the bar is awake.
var _slept_at: int = -1
var _reads_time: bool = false
var _is_drawn: bool = false
var _is_listed: bool = false
var _listed: Array = []


# One change of a value.
class RetroBarStep:
	var time: float = -1.0
	var end: float = -1.0
	var duration: float = 0.0
	var origin: float = 0.0
	var target: float = 0.0
	var curve: Dictionary

	func reached(now: float) -> float:
		if now >= end:
			return target
		if now <= time or origin == target:
			return origin
		var share: float = (now - time) / duration
		if not "curve" in curve:
			return origin + (target - origin) * _eased(share, curve.controls)
		var samples: Array = curve.curve
		var place: float = share * (samples.size() - 1)
		var index: int = int(place) if share < 1 else samples.size() - 2
		share = samples[index] + (samples[index + 1] - samples[index]) * (place - index)
		# A follower's curve can overshoot.
		var value: float = origin + (target - origin) * share
		return 0.0 if value < 0 else (1.0 if value > 1 else value)

	# Solves a Bézier curve by Newton's method, which is safe for those in `CURVES`.
	func _eased(share: float, controls: Array) -> float:
		var linear: float = 3 * controls[0]
		var square: float = 3 * controls[2] - 2 * linear
		var cube: float = 1 - linear - square
		var t: float = share
		var miss: float = ((cube * t + square) * t + linear) * t - share
		while miss * miss > 1e-20:
			t -= miss / ((3 * cube * t + 2 * square) * t + linear)
			miss = ((cube * t + square) * t + linear) * t - share
		return (3 * (1 - t) * ((1 - t) * controls[1] + t * controls[3]) + t * t) * t


# One of a bar's values. It remembers only the step that is running, and those that wait.
class RetroBarValue:
	var rule: Dictionary = {}
	var is_input: bool = false
	var is_follower: bool = false
	var is_effect: bool = false
	var is_sum: bool = false
	# The side of its leader on which a follower can lie: 1 for above, -1 for below, 0 for either.
	var side: float = 0.0
	var shown: float = 0.0
	# When it stops moving.
	var rest_time: float = 0.0
	# Until a real step comes, this one holds the start.
	var step: RetroBarStep = RetroBarStep.new()
	var last: RetroBarStep = step
	# The followers and effects that watch it.
	var watchers: Array = []
	# The step of the value that it watches. That is an input, which uses one step again and again.
	var source_step: RetroBarStep = null
	# For a follower, what its leader shows.
	var lead: float = 0.0
	# For a sum, pairs of a value and its factor.
	var terms: Array = []
	var is_set_by_host: bool = false

	var _waiting: Array = []
	# The steps that are over, kept to be used again.
	var _spare: Array = []

	func _init(definition) -> void:
		is_input = not definition is Dictionary
		rule = {"start": definition} if is_input else definition
		is_follower = "delay" in rule
		is_effect = "lasts" in rule
		is_sum = "sum" in rule
		side = {"falls": 1.0, "rises": -1.0}.get(rule.get("lags"), 0.0)
		shown = rule.get("start", 0.0)
		step.target = shown

	# Works out what it shows at a time that is not before the last one.
	func value_at(now: float) -> float:
		while step != last and _waiting[0].time <= now:
			_spare.append(step)
			step = _waiting.pop_front()
		var own: float = step.target if now >= step.end else step.reached(now)
		if not is_follower:
			return own
		if last.time < 0 and not "start" in rule:
			return lead
		return own if side == 0 or side * (own - lead) > 0 else lead

	# While the marquee shows, the main value counts as 0.
	func total(main: Object, is_marquee: bool) -> float:
		var sum: float = 0.0
		for term in terms:
			if not is_marquee or term[0] != main:
				sum += term[1] * term[0].shown
		return sum if sum < 1 else 1.0

	# A game sets its health in every frame. If each call started a step, it would never arrive.
	func is_redundant(target: float, end: float) -> bool:
		return last.target == target and last.end <= end and last.time >= 0 and source_step == null

	# Takes a step that the host gave, and passes it on to the watchers.
	func play(now: float, target: float, duration: float, curve: Dictionary) -> void:
		if is_effect:
			_fire(now, target)
			return
		if now + duration == 0 and is_input and last.end <= 0:
			_start_at(target)
		if last.time < 0:
			step.target = shown
		var earlier_target: float = last.target
		is_set_by_host = true
		_add(now, now, step.reached(now) if is_follower else shown, target, duration, curve)
		for watcher in watchers:
			if watcher.is_follower:
				watcher.trail(now, target, shown, shown if duration > 0 else target)
			else:
				watcher.watch(now, shown, earlier_target)

	# Gives a follower its late copy of a step, at which its leader went from `before` to `after`.
	func trail(now: float, target: float, before: float, after: float) -> void:
		if last.time < 0:
			step.target = rule.get("start", before)
		if side != 0:
			# It jumps to its leader if it is on the wrong side of it.
			var farthest: float = before if side * (before - after) > 0 else after
			var own: float = step.target if now >= step.end else step.reached(now)
			if side * (own - farthest) <= 0:
				_cancel_waiting()
				_add(now, now, own, farthest, 0.0, CURVES.linear)
			# A trail that already heads past the target is left to finish.
			# Otherwise slow healing would restart it for ever.
			if side * (target - last.target) > 0:
				return
		var late: float = now + rule.delay
		var origin: float = last.reached(late)
		# A trail never grows by itself: only its leader pushes it the other way.
		var goal: float = target if side == 0 or side * (origin - target) > 0 else origin
		_add(now, late, origin, goal, rule.duration, rule)

	# Lets an effect see a new step of the value that it watches. A fall must end below both what
	# showed and the earlier target, so a small heal during an animated fall is no hit.
	func watch(now: float, before: float, earlier_target: float) -> void:
		var target: float = source_step.target
		var event: String = rule.get("on", "")
		# The new step interrupts any arrival that the effect was waiting for.
		_cancel_waiting()
		if event == "falls" and target < before and target < earlier_target:
			_fire_unless_running(now, now)
		elif event == "rises" and target > before and target > earlier_target:
			_fire_unless_running(now, now)
		elif before != target and _awaits_arrival():
			_fire_unless_running(now, source_step.end)

	# Forgets every step.
	func reset() -> void:
		_cancel_waiting()
		step.time = -1.0
		step.end = -1.0
		rest_time = 0.0

	# What is set before the clock starts is where the bar begins. It leaves no trail.
	func _start_at(target: float) -> void:
		reset()
		shown = target
		for watcher in watchers:
			watcher.lead = target
			if watcher.is_follower and not watcher.is_set_by_host:
				watcher.reset()

	# The host fires an effect, which starts again if it is running.
	func _fire(now: float, strength: float) -> void:
		_cancel_waiting()
		_add(now, now, strength, 0.0, rule.lasts * strength, CURVES.linear)
		if source_step.end > now and _awaits_arrival():
			_fire_unless_running(now, source_step.end)

	func _fire_unless_running(now: float, at: float) -> void:
		if at >= last.end - CLOCK_TOLERANCE:
			_add(now, at, 1.0, 0.0, rule.lasts, CURVES.linear)

	func _awaits_arrival() -> bool:
		var event: String = rule.get("on", "")
		var target: float = source_step.target
		return (event == "fills" and target == 1) or (event == "empties" and target == 0)

	func _cancel_waiting() -> void:
		while step != last:
			_spare.append(_waiting.pop_back())
			last = _waiting.back() if _waiting.size() > 0 else step
			rest_time = rest_time if rest_time < last.end else last.end

	# Adds a step that begins now or after all that wait.
	# It replaces one of the same time, so that calls do not pile up.
	func _add(
		now: float, at: float, origin: float, target: float, duration: float, curve: Dictionary
	) -> void:
		if at > now and at > last.time:
			last = _spare.pop_back() if _spare.size() > 0 else RetroBarStep.new()
			_waiting.append(last)
		var added: RetroBarStep = last if at > now else step
		added.time = at
		added.end = at + duration
		added.duration = duration
		added.origin = origin
		added.target = target
		added.curve = curve
		# A step to where the value already is does not count as moving.
		rest_time = at + duration if origin != target else (rest_time if rest_time < at else at)
		if added != last:
			_rejoin_waiting()

	# Lets each waiting step start from where the one before it has come to.
	func _rejoin_waiting() -> void:
		var earlier: RetroBarStep = step
		for later in _waiting:
			later.origin = earlier.reached(later.time)
			if later.origin != later.target:
				rest_time = later.end
			elif later.time < rest_time:
				rest_time = later.time
			earlier = later


# Sets a bar's texts glyph by glyph, and keeps each line until it changes.
class RetroBarTypesetter:
	var fonts: Array = []
	# The texts that the host has given to labels, by their names.
	var texts: Dictionary = {}

	var _lines: Dictionary = {}

	func font_of(label: Dictionary) -> Dictionary:
		return label.glyphs if label.glyphs is Dictionary else fonts[label.glyphs]

	# The quads of a text. `key` tells the bar's labels apart.
	func spell(key: int, label: Dictionary, text: String, shift: float, room: float) -> Array:
		var line = _lines.get(key)
		if line == null or line[0] != text or line[1] != shift or line[2] != room:
			line = [text, shift, room, _quads_of(label, text, shift, room)]
			_lines[key] = line
		return line[3]

	func _quads_of(label: Dictionary, text: String, shift: float, room: float) -> Array:
		var glyphs: Array = _glyphs_of(text, font_of(label))
		var width: float = -label.get("shrink", {}).get("gap", 0.0)
		for glyph in glyphs:
			width += glyph[0]
		var factor: float = 1.0
		if "shrink" in label and width > 0 and width > room:
			factor = room / width if room > 0 else 0.0
			if label.shrink.steps > 0:
				factor = max(floor(factor * label.shrink.steps + 1e-4), 1.0) / label.shrink.steps
		var middle: float = label.shrink.middle if "shrink" in label else 0.0
		var found: Array = []
		# All outlines lie under all faces.
		for part in range(2):
			var pen: float = label.x + shift - label.align * width * factor
			for glyph in glyphs:
				# A glyph has an outline and a face for each of its places within a pixel.
				var places: int = glyph.size() >> 1
				var place: float = floor(pen * places + 0.5)
				var pixel: float = floor(place / places)
				var quad = glyph[1 + 2 * int(place - pixel * places) + part]
				if quad != null:
					quad = _placed(quad, pixel, label.y, factor, middle)
					if quad[8] > 0:
						found.append(quad)
				pen += glyph[0] * factor
		return found

	func _placed(quad: Array, x: float, y: float, factor: float, middle: float) -> Array:
		var left: float = floor(quad[5] * factor + 0.5)
		var top: float = floor(middle + (y + quad[6] - middle) * factor + 0.5)
		var copy: Array = quad.duplicate() if quad.size() > 9 else quad + [1.0]
		copy[5] = x + left
		copy[6] = top
		copy[7] = floor((quad[5] + quad[7]) * factor + 0.5) - left
		copy[8] = floor(middle + (y + quad[6] + quad[8] - middle) * factor + 0.5) - top
		return copy

	# A missing glyph has a stand-in: a gap for a space, and otherwise the ten digits on top of one
	# another, which make a block that cannot be misread as one of them.
	func _glyphs_of(text: String, font: Dictionary) -> Array:
		var glyphs: Array = []
		for character in text:
			if character in font:
				glyphs.append(font[character])
				continue
			for digit in "" if character == " " else "0123456789":
				if digit in font:
					glyphs.append(font[digit].duplicate())
					glyphs.back()[0] = 0
			glyphs.append([font["0"][0] if "0" in font else 0, null, null])
		return glyphs


# Stands in for the node when the host asks for the quads.
class RetroBarRecorder:
	var found: Array = []
	var transform: Transform2D = Transform2D()

	func draw_set_transform_matrix(matrix: Transform2D) -> void:
		transform = matrix

	func draw_texture_rect_region(page: int, to: Rect2, from: Rect2, tint: Color) -> void:
		var quad: Array = [page, from.position.x, from.position.y, from.size.x, from.size.y]
		var corner: Vector2 = transform * to.position
		quad += [corner.x, corner.y, to.size.x, to.size.y]
		found.append(quad + [tint.a, tint.r, tint.g, tint.b, transform.x.x, transform.x.y])


# Turns a bar's formulas and items into a script, since GDScript would take several times as long to
# walk them in every frame. The marquee is a script of its own, which most games never need.
#
# Each number here is either a float, which is known already, or the text of an expression.
# The script's names that can change from frame to frame start with an underscore. An expression
# without one depends only on the length and the colour, and is worked out when those change.
# Texts from the rig never enter the script: it reads them from `tables`.
class RetroBarCompiler:
	const HEADER: String = """
var tables
var length = 0.0
var red = -1.0
var green = -1.0
var blue = -1.0

func draw_cut(canvas, page, target, source, color, picture):
	var from = Vector2(max(target.position.x, 0.0), max(target.position.y, 0.0))
	var to = Vector2(min(target.end.x, picture.x), min(target.end.y, picture.y))
	if from.x < to.x and from.y < to.y:
		var ratio = source.size / target.size
		source = Rect2(source.position + (from - target.position) * ratio, (to - from) * ratio)
		canvas.draw_texture_rect_region(page, Rect2(from, to - from), source, color)

func draw_turned(canvas, page, target, source, color, picture, turn):
	if turn == Vector2(1, 0):
		draw_cut(canvas, page, target, source, color, picture)
		return
	canvas.draw_set_transform_matrix(Transform2D(turn, Vector2(-turn.y, turn.x), target.position))
	canvas.draw_texture_rect_region(page, Rect2(Vector2(), target.size), source, color)
	canvas.draw_set_transform_matrix(Transform2D())
"""
	# Steps that hold more quads than this between them stay a table, to keep the script short.
	const MOST_WRITTEN_QUADS: int = 4

	# What the script reads as `tables`.
	var tables: Array = []

	var _bar: Dictionary
	var _is_marquee: bool
	var _crops: bool
	var _axis: int
	var _zoom: float
	# The index of each value, by the name that formulas know it by.
	var _inputs: Dictionary
	var _depends_on_time: Array = []
	var _lines: Array = []
	# The members that `prepare` fills, by their expressions.
	var _members: Dictionary = {}
	# For each open block, the formulas and expressions that it has worked out.
	var _blocks: Array = []
	# The groups, flip-books and slides around the present item, outermost first.
	var _wrappers: Array = []

	func _init(bar: Dictionary, format: int, inputs: Dictionary, is_marquee: bool) -> void:
		_bar = bar
		_is_marquee = is_marquee
		_inputs = inputs
		# Format 1 lets a host's text reach beyond the picture.
		_crops = format > 1
		_axis = 1 if bar.get("vertical", false) else 0
		_zoom = bar.get("zoom", 1.0)

	func compile() -> GDScript:
		for formula in _bar.get("formulas", []):
			_depends_on_time.append(_is_timed(formula))
		_open("func paint(_canvas, _pages, _typesetter, _values, _time)")
		_write("var _reads_time = false")
		_write_items(_bar["draw"])
		_write("return _reads_time")
		_close()
		_write_frames()
		var source: String = HEADER
		var preparation: String = "func prepare():\n\tpass\n"
		for expression in _members:
			source += "var %s\n" % _members[expression]
			preparation += "\t%s = %s\n" % [_members[expression], expression]
		source += preparation
		for line in _lines:
			source += line
		var program: GDScript = GDScript.new()
		program.source_code = source
		if program.reload() != OK:
			push_error("retrobar: this rig is damaged; export it again")
		return program

	func _write_frames() -> void:
		_open("func frame(_name, _values, _time)")
		_write("var _reads_time = false")
		for key in _bar.get("frames", {}):
			_open("if _name == " + _table(key))
			var numbers: Array = []
			for index in _bar.frames[key]:
				numbers.append(_work(_formula(index), "*", _zoom))
			_write("return " + _call("Rect2", numbers))
			_close()
		_write("return Rect2()")
		_close()

	# Writing lines

	func _write(line: String) -> void:
		_lines.append("\t".repeat(_blocks.size()) + line + "\n")

	func _open(head: String) -> void:
		_write(head + ":")
		_blocks.append({})

	func _close() -> void:
		if _lines.back().ends_with(":\n"):
			_write("pass")
		_blocks.resize(_blocks.size() - 1)

	func _new_name() -> String:
		return "_v%d" % _lines.size()

	func _declare(expression: String) -> String:
		var variable: String = _new_name()
		_write("var %s = %s" % [variable, expression])
		return variable

	func _recall(key):
		for block in _blocks:
			if key in block:
				return block[key]
		return null

	# Gives an expression a name, so that it is worked out only once.
	func _keep(number):
		if not number is String or number.is_valid_identifier():
			return number
		if not "_" in number:
			_members[number] = _members.get(number, "m%d" % _members.size())
			return _members[number]
		if _recall(number) == null:
			_blocks.back()[number] = _declare(number)
		return _recall(number)

	func _table(entry) -> String:
		tables.append(entry)
		return "tables[%d]" % (tables.size() - 1)

	# Writing numbers

	func _text(number) -> String:
		if number is String:
			return number
		if number == floor(number):
			return "(%s.0)" % str(int(number))
		if float(str(number)) == number:
			return "(%s)" % str(number)
		# Godot prints too few digits for this one.
		var power: int = 0
		while number != floor(number):
			number *= 2
			power -= 1
		return "(%s * pow(2.0, %d))" % [str(int(number)), power]

	func _is_same(first, second) -> bool:
		return (first is String) == (second is String) and first == second

	func _expression(template: String, numbers: Array) -> String:
		var texts: Array = []
		for number in numbers:
			texts.append(_text(number))
		var text: String = template % texts
		if "_" in text:
			return text
		return _keep(text)

	func _call(function: String, numbers: Array) -> String:
		return _expression(function + "(%s" + ", %s".repeat(numbers.size() - 1) + ")", numbers)

	# Applies +, -, * or /, and leaves out what changes nothing.
	func _work(first, operator: String, second):
		if not first is String and not second is String:
			var quotient: float = float(first) / second if second != 0 else 0.0
			var results: Array = [first + second, first - second, first * second, quotient]
			return float(results["+-*/".find(operator)])
		var neutral: float = 0.0 if operator in "+-" else 1.0
		if _is_same(second, neutral):
			return first
		if _is_same(first, neutral) and operator in "+*":
			return second
		if (operator == "-" and _is_same(first, second)) or (operator == "*" and _is_same(first, 0.0)):
			return 0.0
		return _expression("(%s " + operator + " %s)", [first, second])

	# The lesser of two numbers for "<", and the greater for ">".
	func _pick(first, operator: String, second):
		if not first is String and not second is String:
			return first if (first < second) == (operator == "<") else second
		var pair: Array = [_keep(first), _keep(second)]
		return _keep(_expression("(%s if %s " + operator + " %s else %s)", [pair[0]] + pair + [pair[1]]))

	func _rounded(number):
		return _call("floor", [_work(number, "+", 0.5)])

	# Formulas

	func _is_timed(formula: Array) -> bool:
		if formula[0] == "input":
			return formula[1] == "time"
		var first: int = 3 if formula[0] == "+" else 1
		var stride: int = 2 if formula[0] == "+" else 1
		for place in range(first, 2 if formula[0] == "table" else formula.size(), stride):
			if _depends_on_time[formula[place]]:
				return true
		return false

	func _formula(index: int):
		if _recall(index) == null:
			var number = _keep(_evaluate(_bar.formulas[index]))
			_blocks.back()[index] = number
		return _recall(index)

	func _formula_or(index, plain: float):
		if index == null:
			return plain
		return _formula(index)

	func _evaluate(formula: Array):
		var number = null
		match formula[0]:
			"input":
				number = _input(formula[1])
			"+":
				number = float(formula[1])
				for place in range(2, formula.size(), 2):
					var operator: String = "-" if formula[place] < 0 else "+"
					var factor: float = -formula[place] if formula[place] < 0 else formula[place]
					number = _work(number, operator, _work(factor, "*", _formula(formula[place + 1])))
			"*":
				number = _product(_formula(formula[1]), formula[2])
			"min", "max":
				var operator: String = "<" if formula[0] == "min" else ">"
				number = _pick(_formula(formula[1]), operator, _formula(formula[2]))
			"floor":
				number = _call("floor", [_formula(formula[1])])
			"table":
				number = _lookup(_formula(formula[1]), formula[2], formula[3], 0, formula[2].size())
		return number

	func _input(input: String):
		if input == "time":
			_write("_reads_time = true")
			return "(_time + 1e-9)"
		if input == "indeterminate":
			return float(_is_marquee)
		if input in ["length", "red", "green", "blue"]:
			return input
		return "_values[%d].shown" % _inputs[input]

	# The time is not read if it cannot matter, so that a hidden animation does not keep a bar awake.
	func _product(factor, index: int):
		if not _depends_on_time[index] or _recall(index) != null:
			return _work(factor, "*", _formula(index))
		var product: String = _declare("0.0")
		_open("if %s != 0" % _text(factor))
		_write("%s = %s" % [product, _text(_work(factor, "*", _formula(index)))])
		_close()
		return product

	# A binary search among the points from `low` up to `high`, and then the line to the next point.
	func _lookup(input, x: Array, y: Array, low: int, high: int):
		if high - low > 1:
			var middle: int = (low + high) >> 1
			var below = _lookup(input, x, y, low, middle)
			var above = _lookup(input, x, y, middle, high)
			return _expression("(%s if %s < %s else %s)", [below, input, x[middle], above])
		if high == x.size() or x[high] == x[low] or y[high] == y[low]:
			return float(y[low])
		var past = _work(input if low > 0 else _pick(input, ">", float(x[0])), "-", float(x[low]))
		var rise = _work(float(y[high] - y[low]), "*", past)
		return _work(float(y[low]), "+", _work(rise, "/", float(x[high] - x[low])))

	# What a choice is made by. Format 1 names an input where format 2 has a formula.
	func _chooser(choice: Dictionary):
		var input = _input(choice.by) if choice.by is String else _formula(choice.by)
		return _keep(_call("fmod", [input, choice.period]) if "period" in choice else input)

	# Declares the entry that a choice takes from a list.
	func _chosen(choice: Dictionary, entries: Array) -> String:
		# A search gives the index after the entry's, or 0 if the input is below them all.
		var index: String = "%s.bsearch(%s, false)" % [_table(choice.at), _text(_chooser(choice))]
		return _declare("%s[%s]" % [_table([entries[0]] + entries), _keep(index)])

	# Items

	func _write_items(items: Array) -> void:
		for item in items:
			if item is Array:
				_write_quad(item)
			elif "steps" in item:
				_write_steps(item, 0, item.steps.size())
			elif "origins" in item:
				_write_flip_book(item)
			elif "slide" in item:
				_write_slide(item)
			elif "glyphs" in item:
				_write_label(item)
			else:
				_write_group(item)

	func _write_wrapped(items: Array, wrapper: Dictionary) -> void:
		_wrappers.append(wrapper)
		_write_items(items)
		_wrappers.resize(_wrappers.size() - 1)

	# Writes a binary search among a choice's steps from `low` up to `high`.
	func _write_steps(choice: Dictionary, low: int, high: int) -> void:
		var middle: int = (low + high) >> 1
		var input = _chooser(choice)
		if high - low == 1 or not input is String:
			_write_items(choice.steps[low if high - low == 1 else _step_at(choice, input)])
		elif _stays_table(choice.steps, low, high):
			_write_table_of_quads(choice, low, high)
		else:
			_open("if %s < %s" % [input, _text(choice.at[middle])])
			_write_steps(choice, low, middle)
			_close()
			_open("else")
			_write_steps(choice, middle, high)
			_close()

	func _step_at(choice: Dictionary, input: float) -> int:
		return int(max(choice.at.bsearch(input, false) - 1, 0))

	func _stays_table(steps: Array, low: int, high: int) -> bool:
		var count: int = 0
		for index in range(low, high):
			for item in steps[index]:
				if not item is Array:
					return false
				count += 1
		return count > MOST_WRITTEN_QUADS

	# Each quad of the table gets an opacity, and the places of its edges in a list of their values.
	func _write_table_of_quads(choice: Dictionary, low: int, high: int) -> void:
		var steps: Array = []
		var places: Dictionary = {}
		var edges: Array = [0.0]
		steps.resize(choice.steps.size())
		for index in range(low, high):
			steps[index] = []
			for item in choice.steps[index]:
				var quad: Array = item + ([0, 0] if item.size() > 9 else [1.0, 0, 0])
				for field in range(10, item.size()):
					if not item[field] in places:
						places[item[field]] = edges.size()
						edges.append(_formula(item[field]))
					quad[field] = places[item[field]]
				steps[index].append(quad)
		var list: String = ""
		if edges.size() > 1:
			list = _keep(_expression("[%s" + ", %s".repeat(edges.size() - 1) + "]", edges))
		_write_quad_loop(_chosen(choice, steps), list)

	func _write_flip_book(book: Dictionary) -> void:
		var origin: String = _chosen(book, book.origins)
		_open("if %s != null" % origin)
		var corner: Array = [_keep(origin + "[1]"), _keep(origin + "[2]")]
		_write_wrapped(book.of, {"page": origin + "[0]", "corner": corner})
		_close()

	func _write_slide(slide: Dictionary) -> void:
		var start = _formula(slide.slide[0])
		var end = _formula(slide.slide[1])
		_open("if " + _expression("%s >= 1", [_keep(_work(end, "-", start))]))
		# Worked out here, these serve every quad.
		_keep(_rounded(start))
		_keep(_rounded(end))
		_write_wrapped(slide.of, {"start": start, "end": end, "beyond": slide.beyond})
		_close()

	func _write_group(group: Dictionary) -> void:
		var opacity = _formula_or(group.get("opacity"), 1.0)
		_open("if " + _expression("%s > 0", [opacity]))
		var color: Array = []
		for index in group.get("tint", [null, null, null]):
			color.append(_formula_or(index, 1.0))
		var move: Array = [_formula_or(group.get("x"), 0.0), _formula_or(group.get("y"), 0.0)]
		var wrapper: Dictionary = {"color": color + [opacity], "move": move}
		if "turn" in group:
			wrapper["turn"] = [_formula(group.turn[0]), _formula(group.turn[1])]
		_write_wrapped(group.of, wrapper)
		_close()

	func _write_label(label: Dictionary) -> void:
		var key: int = tables.size()
		var entry: String = _table(label)
		var text: String = _declare("_typesetter.texts.get(%s)" % _table(label.get("label")))
		_open("if %s == null" % text)
		if "text" in label:
			_write("%s = %s" % [text, _chosen(label.text, label.text.strings)])
		else:
			_write_items(label.get("baked", []))
		_close()
		_open("if %s != null" % text)
		var shift: String = _text(_formula_or(label.get("shift"), 0.0))
		var room: String = _text(_formula_or(label.get("shrink", {}).get("room"), 0.0))
		var line: String = "_typesetter.spell(%d, %s, %s, %s, %s)" % [key, entry, text, shift, room]
		_write_quad_loop(line, "")
		_close()

	# Quads. Along the bar, a quad's `source` of some `size` is stretched from `low` to `high`, and
	# shows between `from` and `to`. Across the bar, all of it shows.

	func _span(source, size, low, high) -> Dictionary:
		var span: Dictionary = {"source": source, "size": size, "low": _keep(low), "high": _keep(high)}
		span["from"] = span.low
		span["to"] = span.high
		return span

	# `fields` are those of a quad item up to its opacity, and `start` and `end` add to its edges.
	func _write_fields(fields: Array, start, end) -> void:
		var low = _work(fields[5 + _axis], "+", start)
		var high = _work(_work(fields[5 + _axis], "+", fields[7 + _axis]), "+", end)
		var other: int = 1 - _axis
		var quad: Dictionary = {
			"page": fields[0],
			"along": _span(fields[1 + _axis], fields[3 + _axis], low, high),
			"across": {"source": fields[1 + other], "size": fields[3 + other], "low": fields[5 + other]},
			"thickness": fields[7 + other],
			"color": [1.0, 1.0, 1.0, fields[9]],
		}
		_pass_on(quad, _wrappers.size())

	func _write_quad(item: Array) -> void:
		var fields: Array = [str(item[0])]
		for index in range(1, 10):
			fields.append(float(item[index]) if index < item.size() else 1.0)
		if item.size() > 10:
			_write_fields(fields, _formula(item[10]), _formula(item[11]))
		else:
			_write_fields(fields, 0.0, 0.0)

	# Writes a loop over a list of quads. `edges` is the list of their edges' values, if they have any.
	func _write_quad_loop(list: String, edges: String) -> void:
		var item: String = _new_name()
		_open("for %s in %s" % [item, list])
		var fields: Array = []
		for index in range(10):
			fields.append("%s[%d]" % [item, index])
		if edges == "":
			_write_fields(fields, 0.0, 0.0)
		else:
			_write_fields(fields, "%s[%s[10]]" % [edges, item], "%s[%s[11]]" % [edges, item])
		_close()

	# Lets the first `depth` wrappers change a quad, from the inside out, and then draws it.
	func _pass_on(quad: Dictionary, depth: int) -> void:
		if depth == 0:
			_write_drawing(quad)
			return
		var wrapper: Dictionary = _wrappers[depth - 1]
		if "beyond" in wrapper:
			_write_window(quad, wrapper, depth - 1)
			return
		quad["page"] = wrapper.get("page", quad.page)
		for channel in range(4 if "color" in wrapper else 0):
			quad.color[channel] = _work(quad.color[channel], "*", wrapper.color[channel])
		if "turn" in wrapper:
			quad["turn"] = wrapper.turn
		var move: Array = _turned_move(quad, wrapper) if "turn" in wrapper else wrapper.get("move", [])
		for axis in range(2):
			var span: Dictionary = quad.along if axis == _axis else quad.across
			if "corner" in wrapper:
				span["source"] = _work(span.source, "+", wrapper.corner[axis])
			for edge in ["low", "high", "from", "to"]:
				if edge in span and "move" in wrapper:
					span[edge] = _keep(_work(span[edge], "+", move[axis]))
		_pass_on(quad, depth - 1)

	# How far a group that turns moves a quad's corner.
	func _turned_move(quad: Dictionary, group: Dictionary) -> Array:
		var x = quad.along.from if _axis == 0 else quad.across.low
		var y = quad.across.low if _axis == 0 else quad.along.from
		var cosine_less_one = _work(group.turn[0], "-", 1.0)
		var right = _work(_work(x, "*", cosine_less_one), "-", _work(y, "*", group.turn[1]))
		var down = _work(_work(x, "*", group.turn[1]), "+", _work(y, "*", cosine_less_one))
		return [_keep(_work(right, "+", group.move[0])), _keep(_work(down, "+", group.move[1]))]

	# The start and the size of the part of a span's source that shows.
	func _shown_source(span: Dictionary) -> Array:
		if _is_same(span.from, span.low) and _is_same(span.to, span.high):
			return [span.source, span.size]
		var stretched = _work(span.high, "-", span.low)
		# `prepare` also works out the quads that turn out to be empty.
		if stretched is String and not "_" in stretched:
			stretched = _pick(stretched, ">", 1e-9)
		var ratio = _keep(_work(span.size, "/", stretched))
		var skipped = _work(_work(span.from, "-", span.low), "*", ratio)
		var shown = _keep(_work(span.to, "-", span.from))
		return [_work(span.source, "+", skipped), _work(shown, "*", ratio)]

	func _write_window(quad: Dictionary, slide: Dictionary, depth: int) -> void:
		var window: Dictionary = quad.along
		_open("if " + _expression("%s < %s", [window.from, window.to]))
		var source: Array = _shown_source(window)
		if slide.beyond == "repeat":
			var period = _keep(_work(slide.end, "-", slide.start))
			var before = _work(_work(window.from, "-", slide.start), "/", _pick(period, ">", 1.0))
			var copy: String = _declare(_call("floor", [before]))
			var low = _work(slide.start, "+", _work(copy, "*", period))
			var high = _work(slide.start, "+", _work(_work(copy, "+", 1.0), "*", period))
			_open("while %s < %s" % [low, _text(window.to)])
			_write_through(quad, _span(source[0], source[1], low, high), depth)
			_write(copy + " += 1")
			_close()
		else:
			if slide.beyond == "pad":
				_write_through(quad, _span(source[0], 1.0, window.from, _rounded(slide.start)), depth)
			_write_through(quad, _span(source[0], source[1], slide.start, slide.end), depth)
			if slide.beyond == "pad":
				var last_pixel = _work(source[0], "+", _work(source[1], "-", 1.0))
				_write_through(quad, _span(last_pixel, 1.0, _rounded(slide.end), window.to), depth)
		_close()

	# Passes on what shows of a span through a quad.
	func _write_through(window: Dictionary, span: Dictionary, depth: int) -> void:
		var quad: Dictionary = window.duplicate(true)
		span["from"] = _pick(_rounded(span.low), ">", window.along.from)
		span["to"] = _pick(_rounded(span.high), "<", window.along.to)
		quad["along"] = span
		_pass_on(quad, depth)

	# A rectangle, from its start and size along the bar and across it.
	func _rectangle(along: Array, across: Array, factor: float) -> String:
		var x: Array = along if _axis == 0 else across
		var y: Array = across if _axis == 0 else along
		var numbers: Array = []
		for number in [x[0], y[0], x[1], y[1]]:
			numbers.append(_work(number, "*", factor))
		return _call("Rect2", numbers)

	func _write_drawing(quad: Dictionary) -> void:
		var span: Dictionary = quad.along
		_open("if " + _expression("%s < %s", [span.from, span.to]))
		var source: String = _rectangle(_shown_source(span), [quad.across.source, quad.across["size"]], 1)
		var along: Array = [span.from, _keep(_work(span.to, "-", span.from))]
		var target: String = _keep(_rectangle(along, [quad.across.low, quad.thickness], _zoom))
		var arguments: String = "_pages[%s], %s, %s, " % [quad.page, target, source]
		arguments += _call("Color", quad.color)
		var thickness: float = _bar["size"][1 - _axis] / _zoom
		var picture: String = _rectangle([0.0, "length"], [0.0, thickness], _zoom)
		if "turn" in quad:
			var turn: String = _call("Vector2", quad.turn)
			_write("draw_turned(_canvas, %s, %s.size, %s)" % [arguments, picture, turn])
		else:
			# Few quads reach beyond the picture, so the test is written out and the cutting is not.
			var bounds: String = _keep(picture + ".grow(0.001)")
			_open("if " + (_expression("%s.encloses(%s)", [bounds, target]) if _crops else "true"))
			_write("_canvas.draw_texture_rect_region(%s)" % arguments)
			_close()
			_open("else")
			_write("draw_cut(_canvas, %s, %s.size)" % [arguments, picture])
			_close()
		_close()


func _init(rig: Script = null, bar_name: String = "") -> void:
	if _is_placed():
		_connect_method(self, "tree_entered", "_check_placed")
		_connect_method(self, "resized", "_fit_placed")
	else:
		mouse_filter = Control.MOUSE_FILTER_IGNORE
	if rig != null:
		# warning-ignore:return_value_discarded
		open(rig, bar_name)


func _draw() -> void:
	_is_drawn = true
	_paint(self, _pages)


func _get_minimum_size() -> Vector2:
	var least: Vector2 = _size
	if _is_placed() and "lengths" in _data:
		least[_axis()] = _data.lengths[0]
	return least


# Godot 3 and 4 share no syntax for a setter, so `indeterminate` is not a declared variable.
func _get(property):
	if property == "indeterminate":
		return _is_marquee
	return null


func _set(property, value) -> bool:
	if property != "indeterminate":
		return false
	if value and not _data.get("marquee", true):
		_report("this bar has no marquee; export it without --no-marquee")
	else:
		_show_marquee(true if value else false)
	return true


# Shows one bar of a rig, whose pages lie beside its script.
func open(rig: Script, bar_name: String) -> bool:
	var all: Dictionary = _tables_of(rig)
	if not all.has("rig"):
		return _fail("this is not a rig; write one with `retrobar rig --for godot`")
	if all.rig != 1 and all.rig != 2:
		var advice: String = "use the one written with it"
		return _fail("the rig has format %s, and this player knows only 1 and 2; %s" % [all.rig, advice])
	if not _knows("bar", bar_name, all.bars):
		return false
	var pages: Array = []
	for page in all.pages:
		pages.append(_load_page(rig.resource_path.get_base_dir(), page, all.bars[bar_name].smooth))
		if pages.back() == null:
			return _fail("the page '%s' is missing" % page)
	_originals.append(rig)
	_pages = pages
	_data = all.bars[bar_name]
	var start = _data.get("indeterminate", false)
	_awaits_value = start is String and _main.last.time < 0
	_is_marquee = _awaits_value if start is String else start
	_typesetter = RetroBarTypesetter.new()
	_typesetter.fonts = all.get("fonts", [])
	_join_design(rig, bar_name, all.rig, _make_values())
	_channels = [-1.0, -1.0, -1.0]
	# Godot 4 filters by node, where 1 is nearest and 2 linear.
	set("texture_filter", 2 if _data.smooth else 1)
	_size = Vector2(_data["size"][0], _data["size"][1])
	_apply_length(_size[_axis()] / _data.get("zoom", 1))
	_refresh()
	return true


# Heads for a value from 0 to 1, or with `of` sets a named one. It is safe to call in every frame.
func set_value(
	value: float, duration: float = 0.0, of: String = "", curve: String = "easeInEaseOut"
) -> bool:
	if not (curve in CURVES or _knows("curve", curve, CURVES)) or not (of == "" or _is_settable(of)):
		return false
	if duration != 0 and (is_nan(duration) or is_inf(duration)):
		_warn("a duration that is not a finite number was taken as 0")
		duration = 0.0
	_head_for(value, duration if duration > 0 else 0.0, of, CURVES[curve], duration > 0)
	return true


# Glides after progress that arrives as a stream, at any rate.
func follow(value: float, of: String = "") -> bool:
	if of != "" and not _is_settable(of):
		return false
	var followed: RetroBarValue = _named.get(of, _main)
	if followed.is_redundant(0.0 if value < 0 else (1.0 if value > 1 else value), time + 0.25):
		return true
	_wake()
	# Each move outlasts the wait for the next report.
	var wait: float = time - followed.last.time
	var duration: float = 1.25 * wait if wait > 0 else followed.last.duration
	duration = 0.2 if duration < 0.2 else (0.25 if duration > 0.25 else duration)
	_head_for(value, duration, of, CURVES.linear, false)
	return true


# Puts a named value in one of its states.
func set_state(of: String, state: String) -> bool:
	if not _knows("value", of, _named):
		return false
	var states: Array = _named[of].rule.get("states", [])
	var index: int = states.find(state.to_lower())
	if states.size() == 0:
		return _fail("'%s' has no states" % of)
	if index < 0:
		return _fail("unknown state '%s'; there is: %s" % [state, states])
	_head_for(index / (states.size() - 1.0) if index > 0 else 0.0, 0.0, of, CURVES.linear, false)
	return true


# Fires an effect. One that is running starts again.
func trigger(effect: String) -> bool:
	if not _knows("value", effect, _named):
		return false
	if not _named[effect].is_effect:
		return _fail("'%s' is not an effect" % effect)
	return set_value(1.0, 0.0, effect)


# What the main value, or a named one, shows now.
func get_value(of: String = "") -> float:
	return _named.get(of, _main).shown if of == "" or _knows("value", of, _named) else NAN


# Gives a label a text, or with null its own again.
func set_label(label: String, text) -> bool:
	if not "labels" in _design:
		_design["labels"] = _find_labels(_data["draw"], {})
	if not _knows("label", label, _design.labels):
		return false
	if text != null:
		text = str(text)
	if _typesetter.texts.get(label) == text:
		return true
	for item in _design.labels[label]:
		var font: Dictionary = _typesetter.font_of(item)
		for character in "" if text == null else text:
			if not character in font:
				var message: String = "the label '%s' has no glyph for '%s'; export it with --glyphs"
				_warn(message % [label, character])
	_typesetter.texts[label] = text
	_invalidate()
	return true


# Sets the picture's length along the bar, as near as the rig allows. The node's size follows.
func set_length(pixels: float) -> bool:
	if not "lengths" in _data:
		var reason: String = _data.get("fixed", "its rig is old; export it again")
		return _fail("this bar cannot be resized: " + reason)
	if is_nan(pixels):
		_warn("a length that is not a number was ignored")
		return true
	var length: float = floor(_allowed_length(pixels) + 0.5)
	if length != _length:
		_apply_length(length)
		# Godot lets a node grow by itself, but not shrink.
		if is_inside_tree() or _is_placed():
			set_size(_size)
	return true


# The picture's length along the bar.
func get_length() -> float:
	return _size[_axis()]


# Sets the bar's colour to a `Color` or a text like "#e01030", or with null to the exported one.
func set_color(color) -> bool:
	if color is Color and color == OWN_COLOR:
		color = null
	if not _data.get("recolors", false):
		var reason: String = _data.get("uncolored", "export it with --recolor")
		return color == null or _fail("this bar cannot be recoloured: " + reason)
	if color is String and color.is_valid_html_color():
		color = Color(color)
	if color != null and not color is Color:
		return _fail("'%s' is not a colour; give a Color, or a text like \"#e01030\"" % [color])
	var channels: Array = [-1.0, -1.0, -1.0]
	if color != null:
		if is_nan(color.r) or is_nan(color.g) or is_nan(color.b):
			_warn("a colour with a part that is not a number was ignored")
			return true
		channels = [clamp(color.r, 0.0, 1.0), clamp(color.g, 0.0, 1.0), clamp(color.b, 0.0, 1.0)]
	if channels != _channels:
		_channels = channels
		_prepare()
	return true


# Where `track`, `fill` or a named layer is now, in the node's own pixels.
func get_frame(layer: String) -> Rect2:
	if not _knows("frame", layer, _data.get("frames", {})):
		return Rect2()
	_catch_up()
	return _program.frame(layer, _values, time)


# Moves the clock on, never back. Call `set_process(false)` to do that yourself.
func advance(seconds: float) -> bool:
	if is_nan(seconds) or is_inf(seconds):
		_warn("a time step that is not a finite number was ignored")
	else:
		_advance_to(time + seconds if seconds > 0 else time)
	return true


# What to draw now, bottom first. It is the same array while the bar is still. A quad is
# [page, sx, sy, sw, sh, x, y, w, h, opacity, red, green, blue, cosine, sine].
# If the bar has tints, say with `tinted` that you multiply each quad's colours by them. If it has
# turns, say with `turned` that you turn each quad clockwise about its x and y.
func quads(tinted: bool = false, turned: bool = false) -> Array:
	if not turned and _data.get("turned", false):
		_report("this bar has turned quads; call quads(true, true), and turn each about its x and y")
		return []
	if not tinted and _data.get("tinted", false):
		_report("this bar has tinted quads; call quads(true), and multiply by their red, green and blue")
		return []
	if not _is_listed:
		var recorder: RetroBarRecorder = RetroBarRecorder.new()
		_paint(recorder, range(_pages.size()))
		_listed = recorder.found
		_is_listed = true
	return _listed


# Makes the bar's values, and returns their indices by the names that formulas know them by.
func _make_values() -> Dictionary:
	var inputs: Array = []
	var watchers: Array = []
	var sums: Array = []
	_named = {}
	for key in _data["values"]:
		var value: RetroBarValue = RetroBarValue.new(_data["values"][key])
		var list: Array = watchers if value.is_follower or value.is_effect else inputs
		(sums if value.is_sum else list).append(value)
		_named[key] = value
	_values = [_main] + inputs + watchers + sums
	var indices: Dictionary = {"value": 0}
	for key in _named:
		indices["values." + key] = _values.find(_named[key])
	_main.watchers = []
	for watcher in watchers:
		var source: RetroBarValue = _named.get(watcher.rule.get("of"), _main)
		source.watchers.append(watcher)
		watcher.source_step = source.step
		watcher.lead = source.shown
	for sum in sums:
		for term in sum.rule.sum:
			sum.terms.append([_values[indices[term[0]]], term[1]])
	return indices


# The bars of one rig keep their scripts and their warnings with it.
func _join_design(rig: Script, bar_name: String, format: int, inputs: Dictionary) -> void:
	# The editor can reload a rig's script, which then has other tables.
	if not rig.has_meta("retrobar_shared") or rig.get_meta("retrobar_shared").all != _tables_of(rig):
		rig.set_meta("retrobar_shared", {"all": _tables_of(rig), "warnings": {}, "designs": {}})
	var shared: Dictionary = rig.get_meta("retrobar_shared")
	if not bar_name in shared.designs:
		shared.designs[bar_name] = {"format": format, "inputs": inputs, "scripts": [null, null]}
	_warnings = shared.warnings
	_design = shared.designs[bar_name]


# Takes the script for the value or for the marquee, and tells it the length and the colour.
func _prepare() -> void:
	var mode: int = 1 if _is_marquee else 0
	if _design.scripts[mode] == null:
		var compiler: Object = RetroBarCompiler.new(_data, _design.format, _design.inputs, _is_marquee)
		_design.scripts[mode] = {"code": compiler.compile(), "tables": compiler.tables}
	var compiled: Dictionary = _design.scripts[mode]
	if _program == null or _program.get_script() != compiled.code:
		_program = compiled.code.new()
		_program.tables = compiled.tables
	_program.length = _length
	_program.red = _channels[0]
	_program.green = _channels[1]
	_program.blue = _channels[2]
	_program.prepare()
	_invalidate()


func _tables_of(rig: Script) -> Dictionary:
	var all = rig.get_script_constant_map().get("RIG") if rig != null else null
	return all if all is Dictionary else {}


func _axis() -> int:
	return 1 if _data.get("vertical", false) else 0


# The nearest length that the rig allows, before the zoom.
func _allowed_length(pixels: float) -> float:
	return clamp(pixels, _data.lengths[0], _data.lengths[1]) / _data.get("zoom", 1)


func _apply_length(length: float) -> void:
	_length = length
	_size[_axis()] = length * _data.get("zoom", 1)
	_prepare()
	call("minimum_size_changed" if _is_godot_3 else "update_minimum_size")


# retrobar_node.gd makes this true. Its bar takes its length from the node, and not the reverse.
# The methods for such a bar are here because Godot 3 and 4 cannot share that file.
func _is_placed() -> bool:
	return false


func _bar_names(rig: Script) -> Array:
	return _tables_of(rig).get("bars", {}).keys()


# Shows what a placed bar's properties ask for, or nothing if that is wrong.
func _show_placed(rig: Script, bar_name: String, color: Color) -> void:
	var is_open: bool = _program != null and _wanted == [rig, bar_name]
	_wanted = [rig, bar_name]
	_error = ""
	# A scene sets the rig before the name, so it is too early to log this.
	if rig == null or (bar_name == "" and _bar_names(rig).size() > 0):
		_error = UNCHOSEN
	elif is_open or open(rig, bar_name):
		_fit_placed()
		# warning-ignore:return_value_discarded
		set_color(color)
		return
	_program = null
	_data = {"size": [0, 0]}
	_size = Vector2()
	_invalidate()
	call("minimum_size_changed" if _is_godot_3 else "update_minimum_size")


func _check_placed() -> void:
	if _wanted[0] != null and _wanted[1] == "":
		_report("the node '%s' names no bar; there is: %s" % [name, _bar_names(_wanted[0])])
	_fit_placed()


# The length is rounded down, so that the picture stays within the node.
func _fit_placed() -> void:
	if "lengths" in _data:
		var length: float = floor(_allowed_length(get_size()[_axis()]) + 0.001)
		if length != _length:
			_apply_length(length)


func _find_labels(items: Array, found: Dictionary) -> Dictionary:
	for item in items:
		if item is Array:
			continue
		if item.get("label") != null:
			found[item.label] = found.get(item.label, []) + [item]
		for step in item.get("steps", [item.get("of", [])]):
			found = _find_labels(step, found)
	return found


func _paint(canvas: Object, pages: Array) -> void:
	if _program != null and _program.paint(canvas, pages, _typesetter, _values, time):
		_reads_time = true
		_wake()


func _is_settable(of: String) -> bool:
	if not _knows("value", of, _named):
		return false
	if _named[of].is_sum:
		return _fail("'%s' is a sum, which cannot be set; set one of its parts" % of)
	if "states" in _named[of].rule:
		var message: String = "'%s' takes a state and not a number; its states are %s"
		return _fail(message % [of, _named[of].rule.states])
	return true


func _head_for(
	target: float, duration: float, of: String, curve: Dictionary, signals: bool
) -> void:
	if is_nan(target):
		_warn("a value that is not a number was ignored")
		return
	target = 0.0 if target < 0 else (1.0 if target > 1 else target)
	var value: RetroBarValue = _main if of == "" else _named[of]
	signals = signals and of == ""
	if value.is_redundant(target, time + duration):
		if signals and _finish_time < 0:
			_wake()
			# At rest, the signal still waits for the duration, although nothing moves.
			_finish_time = time + duration if time >= _rest_time - CLOCK_TOLERANCE else 0.0
		return
	_wake()
	var interrupts: bool = _finish_time >= 0 and of == ""
	var had_arrived: bool = interrupts and time >= _arrival_time() - CLOCK_TOLERANCE
	# A start is written straight into `shown`, where `_refresh` would see no change.
	if time == 0:
		_invalidate()
	# A follower's steps that move nothing may have begun while the bar was at rest.
	if time >= _rest_time and _values.size() > 1:
		_refresh()
	value.play(time, target, duration, curve)
	_refresh()
	if of == "":
		_finish_time = 0.0 if signals else -1.0
		if _awaits_value:
			_show_marquee(false)
	if interrupts:
		emit_signal("finished", had_arrived)


func _show_marquee(is_shown: bool) -> void:
	_awaits_value = false
	if _is_marquee != is_shown:
		_catch_up()
		_is_marquee = is_shown
		if _program != null:
			_prepare()
		_refresh()


# Brings what the values show up to date, and notes when they come to rest.
func _refresh() -> void:
	var has_changed: bool = false
	_rest_time = _main.last.end
	for value in _values:
		var shown: float
		if value.is_sum:
			shown = value.total(_main, _is_marquee)
		else:
			shown = value.value_at(time)
		if shown != value.shown:
			has_changed = true
			value.shown = shown
			for watcher in value.watchers:
				watcher.lead = shown
		if value.rest_time > _rest_time:
			_rest_time = value.rest_time
	if has_changed:
		_invalidate()


# When `finished` is due: the main value and its followers are then at rest.
func _arrival_time() -> float:
	var arrival: float = _main.last.end if _main.last.end > _finish_time else _finish_time
	for watcher in _main.watchers:
		if watcher.is_follower and watcher.rest_time > arrival:
			arrival = watcher.rest_time
	return arrival


func _advance_to(goal: float) -> void:
	# A handler sees the clock at the arrival, so what it starts does not depend on the frame rate.
	var last_arrival: float = -1.0
	while _finish_time >= 0 and _main.last.end <= goal + CLOCK_TOLERANCE:
		var arrival: float = _arrival_time()
		if arrival > goal + CLOCK_TOLERANCE or arrival <= last_arrival:
			break
		last_arrival = arrival
		_move_clock(arrival)
		_finish_time = -1.0
		emit_signal("finished", true)
	# An end that is a rounding error away is reached, so that the exact value shows.
	if _main.last.end > goal and _main.last.end - goal <= CLOCK_TOLERANCE:
		goal = _main.last.end
	if _rest_time > goal and _rest_time - goal <= CLOCK_TOLERANCE:
		goal = _rest_time
	_move_clock(goal)


func _move_clock(to: float) -> void:
	if to <= time:
		return
	var was_moving: bool = time < _rest_time
	time = to
	if _reads_time:
		_invalidate()
	if was_moving:
		_refresh()


# The bar has no `_process`, which Godot would call at rest too, and would switch on as the bar
# enters the tree. So `is_processing` only tells whether the host lets the clock run.
func _make_ticker() -> Timer:
	var ticker: Timer = Timer.new()
	ticker.name = "RetroBarTicker"
	ticker.wait_time = 1e-6
	ticker.autostart = true
	set_process(true)
	_connect_method(ticker, "timeout", "_tick")
	# Godot 4 can hide it from `get_children`.
	callv("add_child", [ticker] if _is_godot_3 else [ticker, false, 1])
	return ticker


func _connect_method(source: Object, event: String, method: String) -> void:
	source.callv("connect", [event, self, method] if _is_godot_3 else [event, get(method)])


func _tick() -> void:
	var is_still: bool = not _stays_awake and time >= _rest_time and _finish_time < 0
	_stays_awake = false
	if is_processing():
		_advance_to(time + get_process_delta_time())
	if is_still:
		_ticker.paused = true
		_slept_at = _frame_count()


func _wake() -> void:
	_stays_awake = true
	if _slept_at >= 0:
		_catch_up()
		_slept_at = -1
		_ticker.paused = false


# Adds the frames that the bar has slept through. Nothing moved in them, so an estimate will do.
func _catch_up() -> void:
	if _slept_at < 0:
		return
	if is_inside_tree() and is_processing() and can_process():
		time += (_frame_count() - _slept_at) * get_process_delta_time()
	_slept_at = _frame_count()


func _frame_count() -> int:
	return Engine.call("get_idle_frames" if _is_godot_3 else "get_process_frames")


# Notes that the picture may have changed.
func _invalidate() -> void:
	_reads_time = false
	_is_listed = false
	if not _is_drawn:
		return
	_is_drawn = false
	if _redraw_method != "":
		call(_redraw_method)
	else:
		set_clip_contents(is_clipping_contents())


# In Godot 3, a subclass's own `update` hides the engine's. Setting the clipping redraws as well.
func _find_redraw_method() -> String:
	if not _is_godot_3:
		return "queue_redraw"
	if get_script().get_base_script() == null:
		return "update"
	for method in get_script().get_script_method_list():
		if method.name == "update":
			return ""
	return "update"


func _load_page(folder: String, page: String, is_smooth: bool) -> Object:
	var path: String = folder + ("" if folder.ends_with("/") else "/") + page
	var texture: Object = null
	if ResourceLoader.exists(path):
		texture = load(path)
	if texture == null:
		# The editor has not imported it.
		var image: Image = Image.new()
		if image.load(path) != OK:
			return null
		texture = _texture_of(image)
		texture.take_over_path(path)
	_originals.append(texture)
	if not _is_godot_3:
		return texture
	# Godot 3 filters by texture, where 4 is linear. The bars that filter alike share a copy.
	var key: String = "retrobar_smooth" if is_smooth else "retrobar_hard"
	if not texture.has_meta(key):
		texture.set_meta(key, _texture_of(texture.call("get_data")))
		texture.get_meta(key).set("flags", 4 if is_smooth else 0)
	return texture.get_meta(key)


func _texture_of(image: Image) -> Object:
	var texture: Object = ImageTexture.new()
	var made = texture.call("create_from_image", image)
	return texture if _is_godot_3 else made


func _knows(subject: String, key: String, known: Dictionary) -> bool:
	return key in known or _fail("unknown %s '%s'; there is: %s" % [subject, key, known.keys()])


# Logs a message the first time only, since its cause is likely to recur in every frame.
func _warn(message: String) -> void:
	if not _warnings.has(message):
		push_warning("retrobar: " + message)
	_warnings[message] = true


func _report(message: String) -> void:
	_error = message
	push_error("retrobar: " + message)


func _fail(message: String) -> bool:
	_report(message)
	return false
