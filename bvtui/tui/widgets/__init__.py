"""The product's own widgets, each a thin layer over one of Textual's."""
