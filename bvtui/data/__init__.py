"""Tables and outside estimators. Only this package imports pandas, and only when a table or an estimator is named."""

import os

BUNDLED = {"penguins": "body_mass_g", "engel": "foodexp"}  # with the usual target
STANDARD_INPUT = "-"


def is_bundled(data: object) -> bool:
    return isinstance(data, str) and data.lower() in BUNDLED and not os.path.isfile(data)
