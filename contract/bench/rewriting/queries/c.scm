; The roles are explained in ../renaming.py and ../cosmetics.py.

(identifier) @name
(function_definition) @function
; What stands at file scope may be the linker's business, so it stays, as the members of a class do.
(translation_unit) @class

(parameter_declaration declarator: (identifier) @variable)
(declaration declarator: (identifier) @variable)
(init_declarator declarator: (identifier) @variable)
(pointer_declarator declarator: (identifier) @variable)
(array_declarator declarator: (identifier) @variable)

(preproc_arg) @mentions
((declaration (storage_class_specifier) @storage) @mentions (#eq? @storage "extern"))
(preproc_if condition: (_) @verbatim)
(preproc_elif condition: (_) @verbatim)

(comment) @comment
(translation_unit (_) @statement)
(compound_statement (_) @statement)
(argument_list) @arguments
(if_statement) @branch
