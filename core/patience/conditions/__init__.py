"""What may be lifted and what may be placed. Each rule both decides and explains."""
