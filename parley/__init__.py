"""The base: settings, the Agent contract, the model client and the store."""
