# A bar to place in Godot 3's editor. Attach this to a Control, and drop a rig such as hud.gd on
# `rig`. The bar is as long as the node, and has the methods and the signal of retrobar_rig.gd.
#
# It has no `class_name`, since each folder of rigs gets a copy and Godot allows a name only once.
tool
extends "retrobar_rig.gd"

# The script that `retrobar rig --for godot3` wrote, such as hud.gd.
export(Script) var rig: Script = null setget _assign_rig
# The name of one of the rig's bars.
export var bar: String = "" setget _assign_bar
# The value that the bar shows or heads for. To animate it, call `set_value`.
export(float, 0, 1, 0.001) var value: float = 0.0 setget _assign_value, _target_value
# The colour of a bar that was exported with `--recolor`. Revert it for the bar's own.
export var color: Color = Color(1, 1, 1, 0) setget _assign_color


func _get_configuration_warning() -> String:
	return _error


func _is_placed() -> bool:
	return true


func _assign_rig(given: Script) -> void:
	rig = given
	# In the editor, a new node shows a bar as soon as it has a rig.
	if Engine.is_editor_hint() and is_inside_tree() and bar == "" and _bar_names(rig):
		bar = _bar_names(rig)[0]
	_show_properties()
	property_list_changed_notify()


func _assign_bar(given: String) -> void:
	bar = given
	_show_properties()


func _assign_value(given: float) -> void:
	# warning-ignore:return_value_discarded
	set_value(given)


func _target_value() -> float:
	return _main.last.target


func _assign_color(given: Color) -> void:
	color = given if given == OWN_COLOR else Color(given.r, given.g, given.b)
	_show_properties()


func _show_properties() -> void:
	_show_placed(rig, bar, color)
	update_configuration_warning()
