"""From a result and a size to lines of inked text. Colours and glyphs are chosen later, in `look`."""
