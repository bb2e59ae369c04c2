"""The built-in functions. `table.FUNCTIONS[name].call(arguments, puzzle)` calls one."""
