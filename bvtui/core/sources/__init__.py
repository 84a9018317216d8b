"""Where training sets come from. A table is a source too, and lives in `bvtui.data`, which may import pandas."""
