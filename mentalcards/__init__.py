"""Card games between people who trust neither each other nor any server."""
