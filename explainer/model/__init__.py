"""The nouns that everything else shares: boards, statements, constraints, inferences and shapes."""
