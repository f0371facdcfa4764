"""The main games under best play, and the arrays that they are counted with. All need NumPy."""
