"""The techniques that work across every rule. `ladder` lists them."""
