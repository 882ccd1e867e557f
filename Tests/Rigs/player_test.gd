# Tests the player as a node in a running tree, at 60 frames a second. It prints what fails.
# It has only what Godot 3 and 4 share, and is its own rig.
# warning-ignore-all:return_value_discarded
extends Node

const RIG: Dictionary = {
	"rig": 2,
	"pages": ["stored.png"],
	"bars": {
		"hp": {
			"size": [200, 20],
			"smooth": true,
			"zoom": 2,
			"lengths": [80, 400],
			"recolors": true,
			"tinted": true,
			"marquee": false,
			"values": {
				"buffer": 0,
				"echo": {"delay": 0.25, "duration": 0.25, "curve": [0, 1]},
				"status": {"states": ["normal", "poisoned"], "start": 0},
				"total": {"sum": [["value", 1], ["values.buffer", 1]]},
			},
			"formulas": [["input", "length"], ["input", "value"], ["*", 0, 1], ["+", 0], ["input", "red"]],
			"frames": {"fill": [3, 3, 2, 3]},
			"draw": [{"tint": [4, 3, 3], "of": [[0, 0, 0, 1, 10, 0, 0, 0, 10, 1, 3, 2]]}],
		},
		# The first quad is turned by (1 - value, value) and then moved, and the second is not.
		"dial": {
			"size": [40, 40],
			"smooth": true,
			"zoom": 2,
			"vertical": true,
			"lengths": [20, 100],
			"turned": true,
			"values": {},
			"formulas": [["input", "value"], ["+", 1, -1, 0], ["+", 10]],
			"draw": [
				{"y": 2, "of": [{"turn": [1, 0], "x": 2, "of": [[0, 0, 0, 12, 2, 3, 1, 12, 2]]}]},
				[0, 0, 0, 1, 1, 0, 0, 1, 1],
			],
		},
		"spinner": {
			"size": [8, 8],
			"smooth": true,
			"indeterminate": "untilValue",
			"values": {},
			"formulas": [["input", "indeterminate"], ["input", "time"], ["*", 0, 1]],
			"draw": [{"by": 2, "at": [0, 0.25], "steps": [[], [[0, 8, 0, 8, 8, 0, 0, 8, 8]]]}],
		},
	},
}

var _frame: int = 0
var _bars: Dictionary = {}
var _arrivals: Array = []
var _repeated_starts: Array = []


# It has a method that only Godot 3's own nodes have, and counts how often the bar works.
class Subclass:
	extends "retrobar_rig.gd"

	var tick_count: int = 0
	var paint_count: int = 0

	func update() -> void:
		print("failed: the player called a subclass's `update`")

	func count_tick() -> void:
		tick_count += 1

	func count_paint() -> void:
		paint_count += 1


func _ready() -> void:
	_test_lengths_and_colors()
	_test_refusals()
	_test_turns()
	_test_marquee()
	_test_finished()
	_test_many_calls()
	for key in ["resting", "stopped", "stopped later", "animated"]:
		_bars[key] = _make_bar("hp")
	_bars["spinner"] = _make_bar("spinner")
	_bars["stopped"].set_process(false)
	_bars["stopped"].set_value(1, 0.1)
	_bars["animated"].set_value(1, 1, "", "linear")
	for bar in _bars.values():
		add_child(bar)
		_listen(bar, "draw", bar, "count_paint")
		_listen(bar.get_node("RetroBarTicker"), "timeout", bar, "count_tick")


func _process(_delta: float) -> void:
	_frame += 1
	var resting: Subclass = _bars["resting"]
	if _frame == 10:
		resting.tick_count = 0
		resting.paint_count = 0
		_bars["stopped later"].set_process(false)
		_bars["stopped later"].set_value(1, 0.1)
	if _frame < 30:
		resting.set_value(0)
	elif _frame == 30:
		_test_running_bars()
		resting.set_value(1)
		_expect("a clock catches up", abs(resting.time - 0.5) < 0.02, true)
		_bars["spinner"].set_value(0.5)
	elif _frame == 40:
		_expect("a change redraws a subclass once", resting.paint_count, 1)
		_bars["spinner"].tick_count = 0
	elif _frame == 70:
		_expect("a bar wakes for its follower", resting.get_value("echo"), 1.0)
		_expect("a hidden animation sleeps", _bars["spinner"].tick_count, 0)
		print("done")
		get_tree().quit()


func _test_running_bars() -> void:
	_expect("a still bar does nothing", _bars["resting"].tick_count + _bars["resting"].paint_count, 0)
	_expect("set_process(false) before add_child", _bars["stopped"].get_value(), 0.0)
	_expect("set_process(false) at rest", _bars["stopped later"].get_value(), 0.0)
	_expect("the clock runs", abs(_bars["animated"].get_value() - 0.5) < 0.02, true)
	_expect("a bar that reads the time stays awake", _bars["spinner"].quads().size(), 1)


func _test_lengths_and_colors() -> void:
	var bar: Subclass = _make_bar("hp")
	add_child(bar)
	bar.set_value(0.5)
	for pair in [[120.9, 120.0], [121, 122.0], [NAN, 122.0], [-5, 80.0], [INF, 400.0]]:
		bar.set_length(pair[0])
		_expect("the length", bar.get_length(), pair[1])
		_expect("the node's size", bar.get_size(), Vector2(pair[1], 20))
		_expect("a frame", bar.get_frame("fill").size.x, pair[1] / 2)
	for pair in [["#ff0000", 1.0], [Color(0.5, 0, 0), 0.5], [Color(NAN, 0, 0), 0.5], [null, -1.0]]:
		bar.set_color(pair[0])
		_expect("the tint", bar.quads(true)[0][10], pair[1])
	bar.free()


func _test_refusals() -> void:
	var bar: Subclass = _make_bar("hp")
	bar.set_value(1)
	bar.set("indeterminate", true)
	_expect("a marquee that was left out", bar.get("indeterminate"), false)
	_expect("tinted quads", bar.quads().size(), 0)
	_expect("no colour", bar.set_color("reddish"), false)
	_expect("a sum", bar.set_value(1, 0, "total"), false)
	_expect("a number for a state", bar.set_value(1, 0, "status"), false)
	_expect("an unknown state", bar.set_state("status", "frozen"), false)
	_expect("no effect", bar.trigger("buffer"), false)
	bar.free()


func _test_turns() -> void:
	var bar: Subclass = _make_bar("dial")
	bar.set_value(1)
	_expect("turned quads", bar.quads(true).size(), 0)
	var turned: Array = [0, 0, 0, 12, 2, 18, 26, 24, 4, 1, 1, 1, 1, 0, 1]
	var plain: Array = [0, 0, 0, 1, 1, 0, 0, 2, 2, 1, 1, 1, 1, 1, 0]
	_expect("a turned quad is whole", str(bar.quads(false, true)), str([turned, plain]))
	bar.set_value(0)
	var cut: Array = [0, 0, 0, 7, 2, 26, 22, 14, 4, 1, 1, 1, 1, 1, 0]
	_expect("a quad that is not turned is cut", str(bar.quads(false, true)), str([cut, plain]))
	bar.free()


func _test_marquee() -> void:
	for is_chosen in [false, true]:
		var bar: Subclass = _make_bar("spinner")
		if is_chosen:
			bar.set("indeterminate", true)
		bar.set_value(0.5)
		_expect("only a marquee that waits for a value ends", bar.get("indeterminate"), is_chosen)
		bar.free()


func _test_finished() -> void:
	var bar: Subclass = _make_bar("hp")
	_listen(bar, "finished", self, "_note_arrival")
	bar.set_value(0.5, 1)
	bar.advance(0.5)
	bar.set_value(1, 1)
	bar.set_value(1, 1)
	bar.advance(0.9)
	_expect("an interrupted change", str(_arrivals), str([false]))
	bar.advance(0.1)
	bar.advance(1)
	bar.set_value(0)
	bar.advance(1)
	_expect("one arrival", str(_arrivals), str([false, true]))
	bar.set_value(0, 0.1)
	bar.advance(0.2)
	bar.set_value(1, 0.1)
	bar.advance(0.4)
	_expect("a change that goes nowhere, and a follower's wait", _arrivals.size(), 3)
	_bars["repeating"] = bar
	_listen(bar, "finished", self, "_start_again")
	bar.advance(2.15)
	_expect("a handler keeps time", str(_repeated_starts), str([42, 52, 62]))
	_bars.clear()
	bar.free()


func _test_many_calls() -> void:
	var bar: Subclass = _make_bar("hp")
	bar.advance(1)
	var before: float = Performance.get_monitor(Performance.OBJECT_COUNT)
	for index in range(50000):
		bar.set_value(index % 7 / 7.0)
	var growth: float = Performance.get_monitor(Performance.OBJECT_COUNT) - before
	_expect("calls do not pile up", growth <= 1, true)
	bar.free()


func _note_arrival(arrived: bool) -> void:
	_arrivals.append(arrived)


func _start_again(_arrived: bool) -> void:
	_repeated_starts.append(int(round(_bars["repeating"].time * 10)))
	_bars["repeating"].set_value(0)
	_bars["repeating"].set_value(1, 1)


func _make_bar(bar_name: String) -> Subclass:
	var bar: Subclass = Subclass.new()
	_expect("opening", bar.open(get_script(), bar_name), true)
	return bar


func _listen(source: Object, event: String, target: Object, method: String) -> void:
	if Engine.get_version_info().major == 3:
		source.call("connect", event, target, method)
	else:
		source.call("connect", event, target.get(method))


func _expect(subject: String, found, wanted) -> void:
	if found != wanted:
		print("failed: %s: %s, and not %s" % [subject, found, wanted])
