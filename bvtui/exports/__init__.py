"""Results and pages as figures and web pages. Nothing here loads Matplotlib until something is drawn."""
