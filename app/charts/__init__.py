"""Fourth-down charts and the game book, drawn from the decision engine."""
