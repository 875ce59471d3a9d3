; What JavaScript and TypeScript share. The roles are explained in ../renaming.py and ../cosmetics.py.

(identifier) @name
(shorthand_property_identifier) @name @shorthand
(shorthand_property_identifier_pattern) @name @shorthand @variable
(program) @module
[
  (function_declaration)
  (function_expression)
  (generator_function_declaration)
  (generator_function)
  (arrow_function)
  (method_definition)
] @function

(function_declaration name: (_) @definition)
(generator_function_declaration name: (_) @definition)
(class_declaration name: (_) @definition)

(arrow_function parameter: (identifier) @variable)
(variable_declarator name: (identifier) @variable)
(for_in_statement kind: _ left: (identifier) @variable)
(catch_clause parameter: (identifier) @variable)
(array_pattern (identifier) @variable)
(rest_pattern (identifier) @variable)
(assignment_pattern left: (identifier) @variable)
(pair_pattern value: (identifier) @variable)
(import_clause (identifier) @variable)
(namespace_import (identifier) @variable)
(import_specifier alias: (identifier) @variable)

(member_expression property: (property_identifier) @member)

(import_statement source: (_) @origin)
(import_specifier name: (identifier) @imported)
(import_statement) @import
(export_statement declaration: (_ name: (_) @exported))
(export_statement declaration: (_ (variable_declarator name: (identifier) @exported)))
(export_statement declaration: (_ (variable_declarator name: (object_pattern (_) @kept))))
(export_specifier (identifier) @kept)

((identifier) @reflection (#eq? @reflection "eval"))

(string_fragment) @text
(string) @string
(template_string) @verbatim
(comment) @comment
(program (_) @statement)
(statement_block (_) @statement)
(arguments) @arguments
(if_statement) @branch
