# Does as many turns of plain arithmetic in each frame as its last argument says.
extends Node2D

var turns = int(Array(OS.get_cmdline_args()).back())
var total = 0


func _process(_delta):
	for turn in range(turns):
		total = (total + turn) % 1000
