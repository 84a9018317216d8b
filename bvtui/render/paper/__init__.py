"""The Matplotlib renderer: a poster of drawings, prose and tables as one figure. Lengths are in points."""
