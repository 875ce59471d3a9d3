; A tag in lower case is an element, whatever variables there are.
((jsx_opening_element name: (identifier) @foreign) (#match? @foreign "^[a-z]"))
((jsx_closing_element name: (identifier) @foreign) (#match? @foreign "^[a-z]"))
((jsx_self_closing_element name: (identifier) @foreign) (#match? @foreign "^[a-z]"))
