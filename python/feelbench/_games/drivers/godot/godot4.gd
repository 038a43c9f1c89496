# The driver for Godot 4.
extends "driver.gd"

const CONTROL_KEY = KEY_CTRL


# The autoloads have been added by now, but nothing has entered the tree, just as when the engine
# adds the main scene. Its command line cannot name a scene by UID.
func _initialize():
	var path = OS.get_environment("FEELBENCH_SCENE")
	var packed = load(path)
	if packed is not PackedScene:
		printerr("The scene %s cannot be started." % path)
		quit(1)
		return
	var first = packed.instantiate()
	root.add_child(first)
	current_scene = first
	root.ready.connect(_before_first_frame)


func _before_first_frame():
	var requests = FileAccess.open(INPUT_PIPE, FileAccess.READ)
	start(requests, FileAccess.open(OUTPUT_PIPE, FileAccess.WRITE), Time)
	process_frame.connect(_await_end_of_frame)


# Timers come last in a frame, and what they defer comes after them.
func _await_end_of_frame():
	create_timer(-1).timeout.connect(func(): end_frame(Engine.max_fps), CONNECT_DEFERRED)


func compiles(path):
	var script = load(path)
	return script != null and script.can_instantiate()


# An accumulated event waits for the start of the next frame, as a real one does.
func send_input(event):
	var was_accumulating = Input.use_accumulated_input
	Input.use_accumulated_input = true
	Input.parse_input_event(event)
	Input.use_accumulated_input = was_accumulating


func key_event(code):
	var event = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.key_label = code
	return event


func keys_of(action):
	var keys = InputMap.action_get_events(action).filter(func(it): return it is InputEventKey)
	return keys.map(func(it): return key_event(it.keycode if it.keycode else it.physical_keycode))


func code_of_key(name):
	return name.to_upper().unicode_at(0) if name.length() == 1 else OS.find_keycode_from_string(name)


func node_named(name):
	return root.get_node(name) if root.has_node(name) else root.find_child(name, true, false)
