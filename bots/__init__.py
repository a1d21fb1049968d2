"""Discord: one generic bot that hosts any agent, and the protocol by which bots call each other."""
