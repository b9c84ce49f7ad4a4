"""Everything that talks to z3. It shares no code with the techniques."""
