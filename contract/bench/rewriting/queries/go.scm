; The roles are explained in ../renaming.py and ../cosmetics.py.

(identifier) @name
(source_file) @module
[(function_declaration) (method_declaration) (func_literal)] @function

(function_declaration name: (identifier) @definition)

(parameter_declaration name: (identifier) @variable)
(variadic_parameter_declaration name: (identifier) @variable)
(short_var_declaration left: (expression_list (identifier) @variable))
(range_clause left: (expression_list (identifier) @variable))
(var_spec name: (identifier) @variable)
(const_spec name: (identifier) @variable)

; A key may be a field or a variable; only types could tell.
(keyed_element key: (literal_element (identifier) @kept))
((identifier) @kept (#match? @kept "^([A-Z].*|_|main|init|len|cap|copy|new|min|max|close|delete|clear)$"))
; As in url, err := url.Parse(text).
(import_spec) @mentions

[(interpreted_string_literal) (raw_string_literal)] @text
(comment) @comment
(source_file (_) @statement)
(statement_list (_) @statement)
(argument_list) @arguments
(if_statement) @branch
