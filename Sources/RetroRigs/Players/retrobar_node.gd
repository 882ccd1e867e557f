# A bar to place in Godot 4's editor. Attach this to a Control, and drop a rig such as hud.gd on
# `rig`. The bar is as long as the node, and has the methods and the signal of retrobar_rig.gd.
#
# It has no `class_name`, since each folder of rigs gets a copy and Godot allows a name only once.
@tool
extends "retrobar_rig.gd"

## The script that [code]retrobar rig --for godot[/code] wrote, such as hud.gd.
@export var rig: Script = null:
	set(given):
		rig = given
		# In the editor, a new node shows a bar as soon as it has a rig.
		if Engine.is_editor_hint() and is_inside_tree() and bar == "" and _bar_names(rig):
			bar = _bar_names(rig)[0]
		_show_properties()
		notify_property_list_changed()

## The name of one of the rig's bars.
@export var bar: String = "":
	set(given):
		bar = given
		_show_properties()

## The value that the bar shows or heads for. To animate it, call [code]set_value[/code].
@export_range(0, 1, 0.001) var value: float = 0.0:
	get:
		return _main.last.target
	set(given):
		set_value(given)

## The colour of a bar that was exported with [code]--recolor[/code]. Revert it for the bar's own.
@export var color: Color = OWN_COLOR:
	set(given):
		color = given if given == OWN_COLOR else Color(given, 1.0)
		_show_properties()


func _validate_property(property: Dictionary) -> void:
	if property.name == "bar":
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_bar_names(rig))


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([_error] if _error != "" else [])


func _is_placed() -> bool:
	return true


func _show_properties() -> void:
	_show_placed(rig, bar, color)
	update_configuration_warnings()
