# Turns the protocol's keys into input events.

const PLAYED_UI_ACTIONS = ["ui_left", "ui_right", "ui_up", "ui_down", "ui_accept"]
# Godot's codes for the keys that SDL or LÖVE calls otherwise, without their spaces.
const KEY_CODES = {
	"return": KEY_ENTER,
	"kpenter": KEY_KP_ENTER,
	"lshift": KEY_SHIFT,
	"rshift": KEY_SHIFT,
	"leftshift": KEY_SHIFT,
	"rightshift": KEY_SHIFT,
	"lalt": KEY_ALT,
	"ralt": KEY_ALT,
	"leftalt": KEY_ALT,
	"rightalt": KEY_ALT,
	"pageup": KEY_PAGEUP,
	"pagedown": KEY_PAGEDOWN,
}
const CONTROL_KEYS = ["ctrl", "lctrl", "rctrl", "leftctrl", "rightctrl"]

var _driver
var _held = {}


func _init(driver):
	_driver = driver


func actions():
	var found = []
	for action in InputMap.get_actions():
		if not str(action).begins_with("ui_") or str(action) in PLAYED_UI_ACTIONS:
			found.append(str(action))
	found.sort()
	return found


func set_key(name, value):
	var press = _press_of(name, value)
	if press == null:
		var known = str(actions()).replace('"', "").trim_prefix("[").trim_suffix("]")
		_driver.fail("'%s' is neither a key nor one of the game's actions: %s" % [name, known])
	elif value < 0:
		_driver.fail("'%s' takes a strength from 0 to 1, not %s" % [name, value])
	else:
		_hold(name.to_lower(), press if value > 0 else null)


func _hold(name, press):
	var before = _held.get(name)
	_held[name] = press
	if before is InputEventKey and press is InputEventKey:
		return
	if before != null and not (before is InputEventAction and press is InputEventAction):
		var release = before.duplicate()
		release.pressed = false
		_driver.send_input(release)
	if press != null:
		press.pressed = true
		_driver.send_input(press)


func _press_of(name, strength):
	var action = _action_named(name)
	if action == null:
		var code = _code_of(name.to_lower())
		return _driver.key_event(code) if code != 0 else null
	# A key reaches the code that reads keys too, but has only one strength.
	for bound in _driver.keys_of(action):
		if strength >= 1 and InputMap.event_is_action(bound, action):
			return bound
	var press = InputEventAction.new()
	press.action = action
	press.strength = strength
	return press


func _action_named(name):
	if InputMap.has_action(name):
		return name
	for action in InputMap.get_actions():
		if str(action).to_lower() == name.to_lower():
			return action
	return null


func _code_of(name):
	var joined = name.replace(" ", "")
	if joined in CONTROL_KEYS:
		return _driver.CONTROL_KEY
	return KEY_CODES.get(joined, _driver.code_of_key(name))
