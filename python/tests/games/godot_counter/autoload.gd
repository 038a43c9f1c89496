extends Node

var seen_children = 0


# In normal play the main scene is there by now.
func _ready():
	seen_children = get_tree().root.get_child_count()
