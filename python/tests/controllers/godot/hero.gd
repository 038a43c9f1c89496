# Small controllers, sound and faulty. The last argument picks one. See ../answers.toml.
extends Node2D

const RUN = 220.0
const JUMP = 500.0
const GRAVITY = 1300.0

var vy = 0.0
var controller = Array(OS.get_cmdline_args()).back()


func _physics_process(delta):
	if controller == "physics_process":
		move(delta, 1.0)


func _process(delta):
	match controller:
		"exact_process":
			move(delta, 0.5)
		"pixels_per_process":
			move(1.0 / 60, 1.0)
		"euler_process":
			move(delta, 1.0)
		"capped_delta":
			move(min(delta, 0.05), 0.5)


# `lead` is the share of the step's gravity that acts before the move. Half is exact.
func move(delta, lead):
	if Input.is_key_pressed(KEY_RIGHT):
		position.x += RUN * delta
	if Input.is_key_pressed(KEY_SPACE) and position.y == 0:
		vy = -JUMP
	position.y += (vy + lead * GRAVITY * delta) * delta
	vy += GRAVITY * delta
	if position.y >= 0:
		position.y = 0
		vy = 0.0
