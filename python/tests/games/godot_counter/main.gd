# Counts what the engine gives it.
extends Node2D

var frames = 0
var steps = 0
var deferred = 0
var time_s = 0.0
var presses_in_process = 0
var presses_in_physics = 0
var presses_in_input = 0
var is_space_down = false
var luck = 0
var had_save = false
var has_saved = false


func _ready():
	randomize()
	luck = randi()
	var save = ConfigFile.new()
	had_save = save.load("user://save.cfg") == OK
	has_saved = save.save("user://save.cfg") == OK
	if "--cap" in OS.get_cmdline_args():
		Engine.set("max_fps" if "max_fps" in Engine else "target_fps", 20)


func _process(delta):
	frames += 1
	time_s += delta
	set_deferred("deferred", frames)
	presses_in_process += int(Input.is_action_just_pressed("jump"))
	is_space_down = Input.is_key_pressed(KEY_SPACE)
	if "--sleep" in OS.get_cmdline_args():
		OS.delay_msec(50)


func _physics_process(_delta):
	steps += 1
	presses_in_physics += int(Input.is_action_just_pressed("jump"))


func _input(event):
	presses_in_input += int(event.is_action_pressed("jump"))
