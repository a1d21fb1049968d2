"""One bot asks another: the mention protocol."""
