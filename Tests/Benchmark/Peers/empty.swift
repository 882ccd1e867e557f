import CCairo

// The floor for start-up: a Swift program that loads Cairo and does nothing.
_ = cairo_version()
