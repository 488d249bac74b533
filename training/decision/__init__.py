"""The models behind the fourth-down decision."""
