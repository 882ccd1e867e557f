# Plays the rigs that `retrobar rig --for godot` writes, in Godot 3 and 4. Lengths are pixels.
#
#   var hp = preload("retrobar_rig.gd").new(preload("hud.gd"), "hp")
#   add_child(hp)
#   hp.set_value(73.0 / 120)
#
# The bar keeps its own clock. A call with a wrong name reports an error and returns false.
# No number or text is an error.
extends Control

# The x of each curve's two control points, whose y are 0 and 1.
const CURVES: Dictionary = {
	"linear": [0.0, 1.0],
	"easeIn": [0.42, 1.0],
	"easeOut": [0.0, 0.58],
	"easeInEaseOut": [0.42, 0.58],
}

# Set this to show the marquee instead of the value.
var indeterminate: bool = false
var time: float = 0.0

var _data: Dictionary = {"size": [0, 0], "draw": []}
var _pages: Array = []
# Held so that the next bar finds them loaded.
var _originals: Array = []
var _awaits_value: bool = false
var _main: Value = Value.new(0.0)
var _named: Dictionary = {}
# The values by the names that tables know them by.
var _inputs: Dictionary = {"value": _main}
var _labels: Dictionary = {}
var _texts: Dictionary = {}
# The messages that have been logged. The bars of one rig share them.
var _warnings: Dictionary = {}
var _shown: Array = []
var _is_stale: bool = true
# For each table that `_shown` came from: it, and the inputs from and to which that holds.
var _spans: Array = []
var _is_godot_3: bool = has_method("update")


# One value's steps. Each starts from where the one before has come to.
class Value:
	# Sixty steps of 1/60 s may add up to a little less than a second.
	const CLOCK_TOLERANCE: float = 1e-9

	var follower: Dictionary = {}
	# A follower that has neither a start nor a step is at -1, and shows its leader.
	var start: float = -1.0
	var steps: Array = []
	var leader: Object = null
	# When the last step that the host gave it ends.
	var given_end: float = -1.0

	func _init(definition) -> void:
		if definition is Dictionary:
			follower = definition
		start = follower.get("start", -1.0) if definition is Dictionary else definition

	func shown(now: float) -> float:
		var own: float = _stepped(now)
		if leader == null:
			return own
		var lead: float = leader.shown(now)
		return own if own >= 0 and _may_lag(own, lead) else lead

	# Puts a step in its place, and forgets those that are over.
	func add(step: Dictionary, now: float) -> void:
		var moved: Array = [step]
		while steps.size() > _begun(step.time):
			moved.insert(1, steps.pop_back())
		for later in moved:
			later["origin"] = _stepped(later.time)
			steps.append(later)
		while _begun(now) > 1:
			steps.pop_front()

	# Adds a follower's late copy of a step, at which its leader went from leads[0] to leads[1].
	func trail(target: float, now: float, leads: Array, is_start: bool) -> void:
		if is_start and given_end < 0:
			steps.clear()
		if steps.size() == 0:
			start = follower.get("start", leads[0])
		for lead in leads:
			if not _may_lag(_stepped(now), lead):
				steps.resize(_begun(now))
				add({"time": now, "duration": 0.0, "target": lead}, now)
		# A trail that already heads past the target is left to finish.
		# Otherwise slow healing would restart it for ever.
		if _may_lag(target, _stepped(INF)) and not _may_lag(_stepped(INF), target):
			return
		var late: float = now + follower.delay
		var step: Dictionary = {"time": late, "duration": follower.duration, "curve": follower.curve}
		step["target"] = target if _may_lag(_stepped(late), target) else _stepped(late)
		add(step, now)

	func _may_lag(own: float, lead: float) -> bool:
		var lags: String = follower.get("lags", "both")
		return lags == "both" or (own > lead if lags == "falls" else own < lead)

	func _begun(now: float) -> int:
		var count: int = steps.size()
		while count > 0 and steps[count - 1].time > now:
			count -= 1
		return count

	func _stepped(now: float) -> float:
		if _begun(now) == 0:
			return start
		var step: Dictionary = steps[_begun(now) - 1]
		if now >= step.time + step.duration - CLOCK_TOLERANCE:
			return step.target
		var progress: float = _progress(step, (now - step.time) / step.duration)
		return clamp(step.origin + (step.target - step.origin) * progress, 0.0, 1.0)

	# A follower's curve is evenly spaced samples, and the host's has control points.
	func _progress(step: Dictionary, share: float) -> float:
		if step.has("curve"):
			var place: float = share * (step.curve.size() - 1)
			var below: float = step.curve[int(place)]
			return below + (step.curve[int(place) + 1] - below) * (place - int(place))
		var t: float = 0.0
		for power in range(1, 31):
			var u: float = t + pow(0.5, power)
			var x: float = (1 - u) * step.controls[0] + u * step.controls[1]
			if 3 * (1 - u) * u * x + u * u * u <= share:
				t = u
		return t * t * (3 - 2 * t)


func _init(rig: Script = null, bar_name: String = "") -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	if rig != null:
		open(rig, bar_name)


func _process(delta: float) -> void:
	advance(delta)


# `indeterminate` cannot have a setter, for which Godot 3 and 4 share no syntax. To see it change
# while paused, the bar listens to the tree's signal for each frame, which a pause does not stop.
func _notification(what: int) -> void:
	if what != NOTIFICATION_ENTER_TREE and what != NOTIFICATION_EXIT_TREE:
		return
	var method: String = "connect" if what == NOTIFICATION_ENTER_TREE else "disconnect"
	if _is_godot_3:
		get_tree().call(method, "idle_frame", self, "_on_tree_frame")
	else:
		get_tree().call(method, "process_frame", get("_on_tree_frame"))


func _draw() -> void:
	for q in quads():
		var place: Rect2 = Rect2(q[5], q[6], q[7], q[8])
		var color: Color = Color(1, 1, 1, q[9] if q.size() > 9 else 1)
		draw_texture_rect_region(_pages[q[0]], place, Rect2(q[1], q[2], q[3], q[4]), color)


func _get_minimum_size() -> Vector2:
	return Vector2(_data["size"][0], _data["size"][1])


# Shows one bar of a rig, whose pages lie beside its script. For a node that was made in the editor.
func open(rig: Script, bar_name: String) -> bool:
	var all: Dictionary = rig.get_script_constant_map().get("RIG", {})
	if not all.has("rig"):
		return _fail("this is not a rig; write one with `retrobar rig --for godot`")
	if all.rig != 1:
		return _fail("the rig has format %s, and this player knows only 1" % all.rig)
	if not _knows("bar", bar_name, all.bars):
		return false
	var pages: Array = []
	for page in all.pages:
		pages.append(_load_page(rig.resource_path.get_base_dir(), page, all.bars[bar_name].smooth))
		if pages.back() == null:
			return _fail("the page '%s' is missing" % page)
	_pages = pages
	_data = all.bars[bar_name]
	_awaits_value = str(_data.get("indeterminate")) == "untilValue"
	indeterminate = true if _data.get("indeterminate") else false
	_named = {}
	for key in _data["values"]:
		_named[key] = Value.new(_data["values"][key])
		_inputs["values." + key] = _named[key]
	for value in _named.values():
		if value.follower.size() > 0:
			value.leader = _named.get(value.follower.get("of"), _main)
	_labels = {}
	_texts = {}
	if not rig.has_meta("retrobar_warnings"):
		rig.set_meta("retrobar_warnings", {})
	_warnings = rig.get_meta("retrobar_warnings")
	_invalidate()
	# Godot 4 filters by node, where 1 is nearest and 2 linear.
	set("texture_filter", 2 if _data.smooth else 1)
	call("minimum_size_changed" if _is_godot_3 else "update_minimum_size")
	return true


# Heads for a value from 0 to 1, or with `of` sets a named one. It is safe to call in every frame.
func set_value(
	value: float, duration: float = 0.0, of: String = "", curve: String = "easeInEaseOut"
) -> bool:
	if not _knows("curve", curve, CURVES) or (of != "" and not _knows("value", of, _named)):
		return false
	if is_nan(value):
		_warn("a value that is not a number was ignored")
		return true
	if is_nan(duration) or is_inf(duration):
		_warn("a duration that is not a finite number was taken as 0")
		duration = 0.0
	_step(_named.get(of, _main), clamp(value, 0.0, 1.0), max(duration, 0.0), CURVES[curve])
	if of == "" and _awaits_value:
		_awaits_value = false
		indeterminate = false
	_check_inputs()
	return true


# Glides after progress that arrives as a stream, at any rate.
func follow(value: float) -> bool:
	if _main.steps.size() == 0 or is_nan(value):
		return set_value(value, 0.25, "", "linear")
	var last: Dictionary = _main.steps.back()
	if last.target == clamp(value, 0.0, 1.0) and _main.given_end <= time + 0.25:
		return true
	# Each move outlasts the wait for the next report.
	var duration: float = 1.25 * (time - last.time) if time > last.time else last.duration
	return set_value(value, clamp(duration, 0.2, 0.25), "", "linear")


# What the main value, or a named one, shows now.
func get_value(of: String = "") -> float:
	return _named.get(of, _main).shown(time) if of == "" or _knows("value", of, _named) else NAN


# Gives a label a text, or with null its own again.
func set_label(label: String, text) -> bool:
	var wanted = null if text == null else str(text)
	if _texts.has(label) and _texts[label] == wanted:
		return true
	if _labels.size() == 0:
		_find_labels(_data["draw"])
	if not _knows("label", label, _labels):
		return false
	for item in _labels[label]:
		for character in "" if wanted == null else wanted:
			if not item.glyphs.has(character):
				var message: String = "the label '%s' has no glyph for '%s'; export it with --glyphs"
				_warn(message % [label, character])
	_texts[label] = wanted
	_invalidate()
	return true


# Moves the clock on, never back. Call `set_process(false)` to do that yourself.
func advance(seconds: float) -> bool:
	if is_nan(seconds) or is_inf(seconds):
		_warn("a time step that is not a finite number was ignored")
	else:
		time += max(seconds, 0.0)
	_check_inputs()
	return true


# What to draw now, bottom first: [page, sx, sy, sw, sh, x, y, w, h] and an optional opacity.
func quads() -> Array:
	_check_inputs()
	if _is_stale:
		_is_stale = false
		_shown = _resolve(_data["draw"])
	return _shown


func _on_tree_frame() -> void:
	if not (can_process() and is_processing()):
		_check_inputs()


# Asks for a redraw if an input has left the span for which `_shown` holds.
func _check_inputs() -> void:
	for span in _spans:
		var input: float = _input_of(span[0])
		if input < span[1] or input >= span[2]:
			_invalidate()
			return


func _invalidate() -> void:
	_is_stale = true
	_spans = []
	call("update" if _is_godot_3 else "queue_redraw")


func _step(value: Value, target: float, duration: float, controls: Array) -> void:
	var has_steps: bool = value.steps.size() > 0
	if value.leader == null and has_steps and value.steps.back().target == target:
		if value.given_end <= time + duration:
			return
	# What is set before the clock starts is where the bar begins, and leaves no trail.
	var is_start: bool = value.leader == null and time + duration == 0 and value.given_end <= 0
	var before: float = target if is_start else value.shown(time)
	if not has_steps:
		value.start = before
	value.given_end = time + duration
	value.add({"time": time, "duration": duration, "controls": controls, "target": target}, time)
	for other in _named.values():
		if other.leader == value:
			other.trail(target, time, [before, value.shown(time)], is_start)


func _input_of(table: Dictionary) -> float:
	if table.by == "time":
		return fmod(time + Value.CLOCK_TOLERANCE, table.period)
	if table.by == "indeterminate":
		return 1.0 if indeterminate else 0.0
	return _inputs[table.by].shown(time)


# The last entry whose `at` is not above the input.
func _choose(table: Dictionary) -> int:
	var next: int = table.at.bsearch(_input_of(table), false)
	_spans.append([table, table.at[next - 1], table.at[next] if next < table.at.size() else INF])
	return next - 1


func _resolve(items: Array) -> Array:
	var found: Array = []
	for item in items:
		if item is Array:
			found.append(item)
		elif item.has("steps"):
			found += _resolve(item.steps[_choose(item)])
		elif item.has("origins"):
			var origin = item.origins[_choose(item)]
			for q in [] if origin == null else _resolve(item.of):
				found.append(_moved(q, 1, origin[1], origin[2]))
				found.back()[0] = origin[0]
		elif _texts.get(item.label) == null:
			found += _resolve(item.baked)
		else:
			found += _spell(_texts[item.label], item)
	return found


func _spell(text: String, label: Dictionary) -> Array:
	var glyphs: Array = _glyphs_of(text, label)
	var pen: float = label.x
	for glyph in glyphs:
		pen -= label.align * glyph[0]
	var outlines_and_faces: Array = [[], []]
	for glyph in glyphs:
		for part in range(2):
			if glyph[part + 1] != null:
				outlines_and_faces[part].append(_moved(glyph[part + 1], 5, floor(pen + 0.5), label.y))
		pen += glyph[0]
	return outlines_and_faces[0] + outlines_and_faces[1]


# A missing glyph has a stand-in: a gap for a space, and otherwise the ten digits on top of one
# another. Every label has the digits, and together they make a block that cannot be misread as one.
func _glyphs_of(text: String, label: Dictionary) -> Array:
	var glyphs: Array = []
	for character in text:
		if not label.glyphs.has(character) and character != " ":
			for digit in "0123456789":
				glyphs.append([0, label.glyphs[digit][1], label.glyphs[digit][2]])
		glyphs.append(label.glyphs.get(character, [label.glyphs["0"][0], null, null]))
	return glyphs


# A copy of a quad, with x and y added to the pair of numbers at `index`.
func _moved(quad: Array, index: int, x: float, y: float) -> Array:
	var copy: Array = quad.duplicate()
	copy[index] += x
	copy[index + 1] += y
	return copy


func _find_labels(items: Array) -> void:
	for item in items:
		if item is Dictionary and item.has("label"):
			_labels[item.label] = _labels.get(item.label, []) + [item]
		elif item is Dictionary:
			for step in item.steps if item.has("steps") else [item.of]:
				_find_labels(step)


func _load_page(folder: String, page: String, is_smooth: bool) -> Object:
	var path: String = folder + ("" if folder.ends_with("/") else "/") + page
	var texture: Object = load(path) if ResourceLoader.exists(path) else null
	if texture == null:
		# The editor has not imported it.
		var image: Image = Image.new()
		if image.load(path) != OK:
			return null
		texture = _texture_of(image)
		texture.take_over_path(path)
	if not _is_godot_3:
		return texture
	# Godot 3 filters by texture, where 4 is linear. The bars that filter alike share a copy.
	var key: String = "retrobar_smooth" if is_smooth else "retrobar_hard"
	if not texture.has_meta(key):
		texture.set_meta(key, _texture_of(texture.call("get_data")))
		texture.get_meta(key).set("flags", 4 if is_smooth else 0)
	_originals.append(texture)
	return texture.get_meta(key)


func _texture_of(image: Image) -> Object:
	var texture: Object = ImageTexture.new()
	var made = texture.call("create_from_image", image)
	return texture if _is_godot_3 else made


func _knows(subject: String, key: String, known: Dictionary) -> bool:
	return known.has(key) or _fail("unknown %s '%s'; there is: %s" % [subject, key, known.keys()])


# Logs a message the first time only, since its cause is likely to recur in every frame.
func _warn(message: String) -> void:
	if not _warnings.has(message):
		push_warning("retrobar: " + message)
	_warnings[message] = true


func _fail(message: String) -> bool:
	push_error("retrobar: " + message)
	return false
