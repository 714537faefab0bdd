"""Round robins between bots that are not trusted to behave."""
