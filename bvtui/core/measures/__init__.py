"""What is measured on fits: losses, the decomposition, folds, criteria, the floor and the flowchart."""
