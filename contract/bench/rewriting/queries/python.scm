; The roles are explained in ../renaming.py and ../cosmetics.py.

(identifier) @name
(module) @module
[(function_definition) (lambda)] @function
(class_definition) @class

(function_definition name: (identifier) @definition)
(class_definition name: (identifier) @definition)

(parameters (identifier) @parameter)
(lambda_parameters (identifier) @parameter)
(typed_parameter . (identifier) @parameter)
(default_parameter name: (identifier) @parameter)
(typed_default_parameter name: (identifier) @parameter)

(assignment left: (identifier) @variable)
(for_statement left: (identifier) @variable)
(for_in_clause left: (identifier) @variable)
(named_expression name: (identifier) @variable)
(pattern_list (identifier) @variable)
(tuple_pattern (identifier) @variable)
(list_splat_pattern (identifier) @variable)
(dictionary_splat_pattern (identifier) @variable)
(as_pattern_target (identifier) @variable)
(aliased_import alias: (identifier) @variable)

(attribute attribute: (identifier) @member)
(keyword_argument name: (identifier) @keyword)
(keyword_pattern . (identifier) @keyword)

(import_from_statement module_name: (_) @origin)
(import_from_statement name: (dotted_name (identifier) @imported))
(import_from_statement name: (aliased_import name: (dotted_name (identifier) @imported)))
(import_from_statement module_name: (dotted_name (identifier) @foreign))
(relative_import (dotted_name (identifier) @foreign))
(import_statement name: (aliased_import name: (dotted_name (identifier) @foreign)))
(import_statement name: (dotted_name (identifier) @kept))
(import_from_statement) @import

; f"{name=}" prints the name.
(interpolation expression: (identifier) @kept "=")
((identifier) @kept (#match? @kept "^(self|cls|__.*)$"))
((identifier) @reflection (#any-of? @reflection "locals" "vars" "eval" "exec"))

(string_content) @text
(string) @string @verbatim
(comment) @comment
(module (_) @statement)
(block (_) @statement)
(argument_list) @arguments
(if_statement) @branch
