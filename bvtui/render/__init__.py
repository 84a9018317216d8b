"""From a Figure to terminal cells, and from inks to colours and characters."""
