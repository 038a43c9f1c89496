# The driver for Godot 3. The engine starts the scene that its command line names.
extends "driver.gd"

const CONTROL_KEY = KEY_CONTROL

# Each is an action and its new strength, since the last frame.
var _changes = []


func _initialize():
	start(_opened(INPUT_PIPE, File.READ), _opened(OUTPUT_PIPE, File.WRITE), OS)


func _iteration(_delta):
	_repeat_changes()


func _idle(_delta):
	_repeat_changes()
	# Timers come last in a frame, and what they defer comes after them.
	create_timer(-1).connect("timeout", self, "_after_frame", [], CONNECT_DEFERRED)


func _after_frame():
	end_frame(Engine.target_fps)


func compiles(path):
	var script = load(path)
	return script != null and script.can_instance()


func send_input(event):
	var were_pressed = {}
	for action in InputMap.get_actions():
		were_pressed[action] = Input.is_action_pressed(action)
	Input.parse_input_event(event)
	if Input.has_method("flush_buffered_events"):  # From 3.4.
		Input.call("flush_buffered_events")
	for action in were_pressed:
		if Input.is_action_pressed(action) != were_pressed[action]:
			_changes.append([action, Input.get_action_strength(action)])


# Input is sent before the last frame's number has gone up. Unless it is stamped with the new one,
# is_action_just_pressed misses it in _process.
func _repeat_changes():
	for change in _changes:
		if change[1] > 0:
			Input.action_press(change[0], change[1])
		else:
			Input.action_release(change[0])
	_changes.clear()


func key_event(code):
	var event = InputEventKey.new()
	event.scancode = code
	event.set("physical_scancode", code)  # From 3.4.
	return event


func keys_of(action):
	var keys = []
	for bound in InputMap.get_action_list(action):
		if bound is InputEventKey:
			keys.append(key_event(bound.scancode if bound.scancode else bound.physical_scancode))
	return keys


func code_of_key(name):
	return ord(name.to_upper()) if name.length() == 1 else OS.find_scancode_from_string(name)


func node_named(name):
	return root.get_node(name) if root.has_node(name) else root.find_node(name, true, false)


func _opened(path, mode):
	var file = File.new()
	return file if file.open(path, mode) == OK else null
