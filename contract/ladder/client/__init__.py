"""Talk to a model through harnessx. Importing a module of this package takes seconds."""
