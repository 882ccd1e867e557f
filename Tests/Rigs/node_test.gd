# Tests the bars of node_test.tscn, in a game and in the editor. It prints what fails.
# It has only what Godot 3 and 4 share.
# warning-ignore-all:return_value_discarded
extends Node

const Rig = preload("player_test.gd")
const Placed = preload("retrobar_node.gd")

var _frame: int = 0
var _arrivals: Array = []


func _process(_delta: float) -> void:
	_frame += 1
	if _frame == 5:
		_expect_lengths([300, 252, 100, 8])
		_test_loaded(get_node("Panel/Anchored"))
		get_node("Panel").set_size(Vector2(150, 60))
	elif _frame == 10:
		_expect_lengths([150, 102, 60, 8])
		_test_saving()
		_test_new_node()
		_test_wrong_properties(get_node("Panel/Row/Fixed"))
		get_node("Panel").set_size(Vector2(10, 10))
	elif _frame == 15:
		_expect_lengths([80, 80, 20, 8])
		_test_changes(get_node("Panel/Anchored"))
	elif _frame == 60:
		var has_clock: bool = not Engine.is_editor_hint()
		_expect("only a game runs the clock", get_node("Panel/Anchored").time > 0, has_clock)
		_expect("the signal", _arrivals, [true] if has_clock else [])
		print("done")
		get_tree().quit()


func _expect_lengths(wanted: Array) -> void:
	var found: Array = []
	for path in ["Anchored", "Row/Expanding", "Row/Upright", "Row/Fixed"]:
		found.append(int(get_node("Panel/" + path).get_length()))
	_expect("the lengths", found, wanted)


func _test_loaded(node: Placed) -> void:
	var quad: Array = node.quads(true)[0]
	_expect("the fill and its tint", [quad[7], quad[10]], [node.get_length() / 2, 0.25])
	_expect("a loaded value leaves no trail", node.get_value("echo"), 0.5)
	_expect("the scene's mouse filter", node.mouse_filter, Control.MOUSE_FILTER_PASS)
	_expect("no warning", _warning(node), "")


func _test_saving() -> void:
	var scene: PackedScene = PackedScene.new()
	scene.pack(self)
	_expect("the timers are not saved", scene.get_state().get_node_count(), 7)
	var copy: Node = scene.call("instance" if scene.has_method("instance") else "instantiate")
	_test_loaded(copy.get_node("Panel/Anchored"))
	copy.free()
	copy = get_node("Panel/Anchored").duplicate()
	_test_loaded(copy)
	copy.free()


func _test_new_node() -> void:
	var node: Placed = Placed.new()
	add_child(node)
	_expect("a node with no rig", "choose a rig" in _warning(node), true)
	node.value = 0.5
	node.rig = Rig
	_expect("only the editor picks a bar", node.bar, "hp" if Engine.is_editor_hint() else "")
	node.bar = "spinner"
	_expect("an earlier value ends the marquee", node.get("indeterminate"), false)
	remove_child(node)
	node.bar = "hp"
	node.set_length(120)
	add_child(node)
	_expect("a length from before add_child", node.get_length(), 120.0)
	remove_child(node)
	node.bar = ""
	add_child(node)
	_expect("a node with no name", "names no bar" in _warning(node), true)
	node.free()


func _test_wrong_properties(node: Placed) -> void:
	var newer: GDScript = GDScript.new()
	newer.source_code = 'const RIG = {"rig": 3}'
	newer.reload()
	var cases: Array = [
		["color", Color(1, 0, 0), "--recolor", 8.0],
		["bar", "mana", "unknown bar 'mana'", 0.0],
		["rig", newer, "has format 3", 0.0],
		["rig", Placed, "not a rig", 0.0],
	]
	for case in cases:
		var right = node.get(case[0])
		node.set(case[0], case[1])
		_expect("a warning with " + case[2], case[2] in _warning(node), true)
		_expect("what is left after " + case[2], node.get_length(), case[3])
		node.set(case[0], right)
		_expect("a warning that was heeded", _warning(node), "")


func _test_changes(node: Placed) -> void:
	# The inspector's colour picker starts with an opacity of 0.
	node.color = Color(0.5, 0, 0, 0)
	_expect("a picked colour", [node.color.a, node.quads(true)[0][10]], [1.0, 0.5])
	node.color = Color(1, 1, 1, 0)
	_expect("a reverted colour", node.quads(true)[0][10], -1.0)
	node.value = 0.25
	_expect("only a game shows a trail", node.get_value("echo") > 0.25, not Engine.is_editor_hint())
	var is_godot_3: bool = Engine.get_version_info().major == 3
	node.callv("connect", ["finished"] + ([self, "_note"] if is_godot_3 else [get("_note")]))
	node.set_value(1, 0.1)
	_expect("the value that it heads for", node.value, 1.0)


func _note(arrived: bool) -> void:
	_arrivals.append(arrived)


func _warning(node: Node) -> String:
	if node.has_method("_get_configuration_warning"):
		return node.call("_get_configuration_warning")
	var warnings: Array = Array(node.call("_get_configuration_warnings"))
	return warnings[0] if warnings else ""


func _expect(subject: String, found, wanted) -> void:
	if found != wanted:
		print("failed: %s: %s, and not %s" % [subject, found, wanted])
