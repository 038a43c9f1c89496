# Speaks feelbench's protocol for a game, under the clock in cpp/apps/godot_clock.
#
# This file, keyboard.gd and watch.gd are in the GDScript that Godot 3 and 4 share. godot3.gd and
# godot4.gd extend it with what differs.
extends SceneTree

const Keyboard = preload("keyboard.gd")
const Watch = preload("watch.gd")

const INPUT_PIPE = "/feelbench/in"
const OUTPUT_PIPE = "/feelbench/out"
const MOST_LISTED_NODES = 2000

var _requests
var _answers
var _keyboard
var _watches = []
var _clock
# These two are by the engine's ticks.
var _frame_start_usec = 0.0
var _cap_end_usec = 0


func _init():
	seed(int(OS.get_environment("FEELBENCH_SEED")))
	OS.low_processor_usage_mode_sleep_usec = 0  # With no window, Godot would sleep in each frame.


# Takes the open pipes, and the singleton that has get_ticks_usec.
func start(requests, answers, clock):
	if requests == null or answers == null:
		printerr("This Godot did not load feelbench's clock from LD_PRELOAD.")
		quit(1)
		return
	_requests = requests
	_answers = answers
	_clock = clock
	_keyboard = Keyboard.new(self)
	_frame_start_usec = float(_clock.get_ticks_usec())
	for path in _starting_files():
		if path.ends_with(".gd") and not call("compiles", path):
			fail("the script %s does not compile" % path)
			return
	_answers.store_line("feelbench 1")
	_serve_until_frame()


func fail(reason):
	_answers.store_line("fail " + reason)
	quit(1)


# The root stands in while one scene gives way to another.
func scene():
	return current_scene if is_instance_valid(current_scene) else root


# Parents come before their children.
func nodes():
	var found = [root]
	var index = 0
	while index < found.size():
		for child in found[index].get_children():
			found.append(child)
		index += 1
	return found


func end_frame(most_fps):
	# The engine keeps to its cap by a sleep that is still to come, so this foresees that sleep.
	var shortest_usec = int(1e6 / most_fps) if most_fps > 0 else 0
	_cap_end_usec += shortest_usec
	var busy_usec = max(_clock.get_ticks_usec(), _cap_end_usec) - round(_frame_start_usec)
	if busy_usec > 0:
		_answers.store_line("busy %.6f" % (busy_usec / 1e6))
	_send_values()
	_serve_until_frame()
	_cap_end_usec = max(_cap_end_usec, _clock.get_ticks_usec() - shortest_usec)


# The autoloads, the first scene, and all that those name. Godot would run without a broken script.
func _starting_files():
	var paths = [OS.get_environment("FEELBENCH_SCENE")]
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("autoload/"):
			paths.append(ProjectSettings.get_setting(setting.name).trim_prefix("*"))
	var index = 0
	while index < paths.size():
		if not paths[index].ends_with(".gd"):
			for needed in ResourceLoader.get_dependencies(paths[index]):
				var path = "res://" + needed.split("res://")[-1].split("::")[0]
				if not path in paths and ResourceLoader.exists(path):
					paths.append(path)
		index += 1
	return paths


func _serve_until_frame():
	while true:
		var words = _requests.get_line().split(" ", true, 1)
		match words[0]:
			"frame":
				_move_clock(float(words[1]))
				return
			"key":
				var setting = words[1].split(" ", true, 1)
				_keyboard.set_key(setting[1], float(setting[0]))
			"watch":
				_watches.append(Watch.new(self, words[1]))
			"list":
				_send_listing()
			_:
				quit()
				return


func _move_clock(frame_s):
	_frame_start_usec += frame_s * 1e6
	OS.delay_usec(int(max(0, round(_frame_start_usec) - _clock.get_ticks_usec())))


func _send_values():
	var line = "values"
	for index in _watches.size():
		line += " " + _as_text(_watches[index].read())
		if _watches[index].error != "":
			_answers.store_line("error %d %s" % [index, _watches[index].error.replace("\n", " ")])
	_answers.store_line(line)


func _send_listing():
	for action in _keyboard.actions():
		_answers.store_line("action " + action)
	var listed = 0
	for node in nodes():
		if listed < MOST_LISTED_NODES and _send_position(node):
			listed += 1
	_answers.store_line("end")


# Whether the node has one.
func _send_position(node):
	var is_flat = node is Node2D
	if not is_flat and not node.is_class("Spatial") and not node.is_class("Node3D"):
		return false
	var property = "global_position" if is_flat else "global_transform.origin"
	for axis in ["x", "y"] if is_flat else ["x", "y", "z"]:
		var value = _as_text(node.global_transform.origin[axis])
		_answers.store_line("number %s %s.%s.%s" % [value, _expression_for(node), property, axis])
	return true


func _expression_for(node):
	if node == scene():
		return "self"
	var path = str(node.get_path()).trim_prefix(str(scene().get_path()) + "/")
	var is_plain = not path.begins_with("/") and path.replace("/", "").is_valid_identifier()
	return "$" + path if is_plain else '$"%s"' % path


func _as_text(number):
	return str(number) if is_nan(number) or is_inf(number) else "%.12f" % number
