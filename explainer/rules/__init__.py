"""One module, or package, for each rule. `catalogue` lists them."""
