(type_identifier) @name
(required_parameter pattern: (identifier) @variable)
(optional_parameter pattern: (identifier) @variable)
(nested_type_identifier name: (type_identifier) @member)

; Such a parameter of a constructor is a field too.
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @kept)
(optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @kept)
