"""The decision routes: what they take, what they answer, and files of situations."""
