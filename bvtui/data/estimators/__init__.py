"""Any scikit-learn estimator, run as scikit-learn would run it, and dressed as a family."""
