; The roles are explained in ../renaming.py and ../cosmetics.py.

(identifier) @name
(program) @module
[(method_declaration) (constructor_declaration) (lambda_expression)] @function
[(class_body) (interface_body) (enum_body) (record_declaration)] @class

(formal_parameter name: (identifier) @parameter)
(variable_declarator name: (identifier) @variable)
(enhanced_for_statement name: (identifier) @variable)
(catch_formal_parameter name: (identifier) @variable)
(resource name: (identifier) @variable)
(lambda_expression parameters: (identifier) @variable)
(inferred_parameters (identifier) @variable)

(field_access field: (identifier) @member)
(method_invocation name: (identifier) @member)
(method_reference "::" (identifier) @member)
(method_declaration name: (identifier) @foreign)
(element_value_pair key: (identifier) @foreign)
(scoped_identifier (identifier) @foreign)

; Frameworks bind an annotated parameter by its name.
(formal_parameter (modifiers [(annotation) (marker_annotation)]) name: (identifier) @kept)

(string_literal) @text
[(line_comment) (block_comment)] @comment
(program (_) @statement)
(class_body (_) @statement)
(block (_) @statement)
(argument_list) @arguments
(if_statement) @branch
