"""A request is worked on: the queue, running the agent, stopping, and delivering its reply."""
