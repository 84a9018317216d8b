"""The terminal app. Only `app` and `tiles` know Textual; the rest is plain state and layout."""
