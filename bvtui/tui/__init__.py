"""The Textual app. `commands` change the session, `panes` say what to show, and `widgets` are what they are made of."""
