# Times crowds of bars, for godot_speed.py. It prints a line for each bar, player and sort of work.
# A frame counts from its start until Godot begins to render, less the same for plain nodes.
extends SceneTree

const OldPlayer = preload("old/retrobar_rig.gd")
const OldRig = preload("old/crowd.gd")
const Player = preload("retrobar_rig.gd")
const Rig = preload("crowd.gd")

const COUNT: int = 300
const FRAME: float = 1.0 / 60
# The first frames are long enough for a trail to start.
const WARM_UP_FRAMES: int = 45
const TIMED_FRAMES: int = 45
# The bars' clocks are spread over this, so that each frame has every phase of the classic shimmer.
const LONGEST_LOOP: float = 4.5

var _runs: Array = []
var _run: Array = []
var _game: Game = null
var _started: int = 0
var _times: Array = []


class Game:
	extends Node

	var work: String
	var bars: Array = []
	var frame: int = 0

	func _process(_delta: float) -> void:
		frame += 1
		if work == "set":
			for index in range(COUNT):
				bars[index].set_value(0.5 + 0.45 * sin(frame * FRAME * 2 + index))
		elif work == "animated":
			# Each bar gets a new target twice a second.
			for index in range(frame % 30, COUNT, 30):
				bars[index].set_value(0.5 + 0.45 * sin(frame * 0.07 + index), 0.5)


func _initialize() -> void:
	VisualServer.connect("frame_pre_draw", self, "_on_render")
	for bar_name in Rig.RIG.bars:
		_runs.append([bar_name, "plain", "rest"])
		for work in ["rest", "set", "animated"]:
			_runs += [[bar_name, "old", work], [bar_name, "new", work]]


func _idle(_delta: float) -> bool:
	if _game != null and _times.size() == WARM_UP_FRAMES + TIMED_FRAMES:
		_report()
	if _game == null and _runs.empty():
		quit()
	elif _game == null:
		_start(_runs.pop_front())
	_started = OS.get_ticks_usec()
	return false


func _on_render() -> void:
	_times.append(OS.get_ticks_usec() - _started)


func _start(run: Array) -> void:
	_run = run
	_times = []
	_game = Game.new()
	_game.work = run[2]
	for index in range(COUNT):
		var bar: Control = Control.new() if run[1] == "plain" else _make_bar(run[0], run[1] == "old")
		# Out of sight, a bar does all its own work, and costs the renderer nothing.
		bar.rect_position = Vector2(-4096, -4096)
		if run[1] != "plain":
			bar.advance(LONGEST_LOOP * index / COUNT)
		_game.bars.append(bar)
		_game.add_child(bar)
	root.add_child(_game)


func _make_bar(bar_name: String, is_old: bool) -> Control:
	var bar: Control = OldPlayer.new(OldRig, bar_name) if is_old else Player.new(Rig, bar_name)
	bar.set_value(0.7)
	return bar


func _report() -> void:
	# Every frame has the same work, so the fastest is the one that was disturbed least.
	var fastest: int = _times.slice(WARM_UP_FRAMES, _times.size() - 1).min()
	print("time\t%s\t%s\t%s\t%d" % (_run + [fastest]))
	_game.free()
	_game = null
