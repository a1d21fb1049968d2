"""The local model: fetched and prepared once, then served to every bot on loopback."""

LOCAL_NAME = "parley-local"  # the OPENAI_MODEL under which it is served
LOCAL_ERROR = "local_model_failed"  # the error code whose message people may read
