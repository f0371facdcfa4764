"""The heavy counts behind counts.json. Only a developer runs them, with NumPy."""
