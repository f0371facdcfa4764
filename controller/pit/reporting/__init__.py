"""Reports: what each row adds up, and what chance allows. `report.report` gives the rows."""
