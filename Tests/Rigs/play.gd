# Plays job.txt, whose lines job.py explains, and writes the answers and a screenshot.
# The player reports an error to the log, so its answer here only says that it did.
extends SceneTree

const Player = preload("retrobar_rig.gd")

var _view: Viewport = Viewport.new()
var _answers: PoolStringArray = PoolStringArray()
var _lines: Array = []
# How many frames to wait before going on.
var _wait: int = 0
var _rig: Script
var _bar: Control
var _bars: Array = []


func _initialize() -> void:
	# The job alone moves the bars' clocks.
	paused = true
	var grey: ColorRect = ColorRect.new()
	grey.color = Color8(128, 128, 128)
	grey.rect_size = Vector2(8192, 8192)
	_view.usage = Viewport.USAGE_2D
	_view.render_target_v_flip = true
	_view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	_view.gui_snap_controls_to_pixels = false
	_view.add_child(grey)
	root.add_child(_view)
	var job: File = File.new()
	job.open("job.txt", File.READ)
	_lines = job.get_as_text().split("\n", false)


func _idle(_delta: float) -> bool:
	_wait -= 1
	if _wait <= 0 and _lines.empty():
		_finish()
	while _wait <= 0 and not _lines.empty():
		var words: Array = _lines.pop_front().split("\t")
		var answer = callv("_do_" + words.pop_front(), words)
		if answer is bool:
			answer = "" if answer else "retrobar: see the log"
		_answers.append("" if answer == null else str(answer))
		if _lines.empty():
			_do_frame()
	return false


func _finish() -> void:
	# One is the grey's.
	_answers.append(str(_view.get_render_info(Viewport.RENDER_INFO_2D_DRAW_CALLS_IN_FRAME) - 1))
	_view.get_texture().get_data().save_png("screenshot.png")
	var file: File = File.new()
	file.open("answers.txt", File.WRITE)
	file.store_string(_answers.join("\n"))
	file.close()
	for bar in _bars:
		bar.free()
	quit()


func _parse(word: String) -> float:
	return {"nan": NAN, "inf": INF, "-inf": -INF}.get(word, float(word))


func _do_frame() -> void:
	_wait = 2


func _do_size(width: String, height: String) -> void:
	_view.size = Vector2(float(width), float(height))


func _do_rig(file: String) -> bool:
	_rig = load("res://%s.gd" % file)
	var bars: Array = _rig.RIG.bars.keys()
	return _do_bar(bars[0])


func _do_bar(bar_name: String) -> bool:
	_bar = Player.new()
	_bars.append(_bar)
	return _bar.open(_rig, bar_name)


func _do_set(value: String, duration: String, curve: String, of: String = "") -> bool:
	return _bar.set_value(_parse(value), _parse(duration), of, curve)


func _do_follow(value: String, of: String = "") -> bool:
	return _bar.follow(_parse(value), of)


func _do_state(of: String, state: String) -> bool:
	return _bar.set_state(of, state)


func _do_trigger(effect: String) -> bool:
	return _bar.trigger(effect)


func _do_resize(pixels: String):
	if not _bar.set_length(_parse(pixels)):
		return false
	return "%d %d" % [_bar.get_minimum_size().x, _bar.get_minimum_size().y]


func _do_color(first = null, green: String = "", blue: String = "") -> bool:
	return _bar.set_color(Color(_parse(first), _parse(green), _parse(blue)) if green else first)


func _do_where(layer: String):
	var frame: Rect2 = _bar.get_frame(layer)
	if frame == Rect2():
		return false
	return "%s %s %s %s" % [frame.position.x, frame.position.y, frame.size.x, frame.size.y]


func _do_quads() -> String:
	var numbers: String = ""
	for quad in _bar.quads(true, true):
		numbers += "%s ".repeat(quad.size()) % quad
	return numbers


func _do_advance(seconds: String) -> bool:
	return _bar.advance(_parse(seconds))


func _do_marquee(flag: String) -> void:
	_bar.indeterminate = flag == "1"


func _do_label(label: String, text = null) -> bool:
	return _bar.set_label(label, text)


func _do_get(of: String = "") -> float:
	return _bar.get_value(of)


func _do_draw(x: String, y: String, scale: String, alpha: String) -> void:
	_bar.rect_position = Vector2(float(x), float(y))
	_bar.rect_scale = Vector2(float(scale), float(scale))
	_bar.modulate.a = float(alpha)
	_view.add_child(_bar)


func _do_idle() -> int:
	_bar.quads(true).append("the same array")
	_bar.advance(1.0 / 60)
	_bar.set_value(_bar.get_value())
	return 0 if _bar.quads(true).pop_back() is String else 1
