"""The shared queue: a stream on Redis or Valkey. Imported only where PAPERKATA_QUEUE_URL is set."""
