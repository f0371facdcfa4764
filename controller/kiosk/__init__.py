"""The table's own screens: a browser that is kept on the table, or on why there is none."""
