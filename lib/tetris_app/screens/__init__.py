"""One screen a module. Each names its class SCREEN, which is called with (app, argument)."""
