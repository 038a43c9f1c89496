# An expression, with the current scene as self.
#
# Godot's Expression knows no $Path, autoload or singleton. So each of those, and every other name
# that starts a term, becomes one of its inputs.

const KEYWORDS = ["and", "or", "not", "in", "true", "false", "null", "self", "PI", "TAU", "INF"]
const PATH = "\\$\"([^\"]*)\"|\\$([\\w%]+(?:/[A-Za-z_%]\\w*)*)|(?<![.\\w])get_node\\(\"([^\"]*)\"\\)"
const NAME = "(?<![.\\w])([A-Za-z_]\\w*+)(?!\\s*\\()"
const STRING = "\"[^\"]*\"|'[^']*'"
const NAME_GROUP = 4

# Why the latest read gave NAN, or else empty.
var error = ""

var _driver
var _expression = Expression.new()
var _syntax_error = ""
# A name, or $ and a path, for each input.
var _terms = []
var _nodes_by_name = {}


func _init(driver, text):
	_driver = driver
	# get_node would print an error in each frame that lacks the node.
	var rewritten = _with_inputs(text).replace("get_node(", "get_node_or_null(")
	var inputs = []
	for index in _terms.size():
		inputs.append("input%d" % index)
	if _expression.parse(rewritten, inputs) != OK:
		_syntax_error = _expression.get_error_text()


func read():
	error = _syntax_error
	var inputs = []
	for term in _terms:
		inputs.append(_node_at(term.trim_prefix("$")) if term.begins_with("$") else _named(term))
	if error != "":
		return NAN
	var value = _expression.execute(inputs, _driver.scene(), false)
	if _expression.has_execute_failed():
		error = _expression.get_error_text()
	elif typeof(value) in [TYPE_BOOL, TYPE_INT, typeof(0.0)]:
		return float(value)
	else:
		error = "%s is not a number" % str(value).left(80)
	return NAN


func _with_inputs(text):
	var terms = RegEx.new()
	terms.compile(PATH + "|" + NAME + "|" + STRING)
	var rewritten = ""
	var end = 0
	for found in terms.search_all(text):
		var path = found.get_string(1) + found.get_string(2) + found.get_string(3)
		var term = "$" + path if path != "" else found.get_string(NAME_GROUP)
		if term != "" and not term in KEYWORDS:
			rewritten += text.substr(end, found.get_start() - end) + "input%d" % _terms.size()
			_terms.append(term)
			end = found.get_end()
	return rewritten + text.substr(end, text.length() - end)


func _node_at(path):
	var node = _driver.scene().get_node_or_null(path)
	if node == null:
		error = "the scene '%s' has no node '%s'" % [_driver.scene().name, path]
	return node


func _named(name):
	if name in _driver.scene():
		return _driver.scene().get(name)
	if Engine.has_singleton(name):
		return Engine.get_singleton(name)
	var node = _nodes_by_name.get(name)
	if not is_instance_valid(node) or not node.is_inside_tree():
		node = _driver.node_named(name)
		node = node if node != null else _driver.node_named(name.capitalize().replace(" ", ""))
		_nodes_by_name[name] = node
	if node == null:
		error = "'%s' is neither a node nor a variable of '%s'" % [name, _driver.scene().name]
	return node
