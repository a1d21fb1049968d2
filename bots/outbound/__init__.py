"""Messages go out: rendering, splitting, posting once, threads and webhooks."""
