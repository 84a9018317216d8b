"""The mathematics, on NumPy. Only trees of several features borrow scikit-learn."""
