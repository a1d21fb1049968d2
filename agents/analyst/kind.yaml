position: 27
runs_in_caller: true
gets_all_files: true  # "now a chart of it" names none
examples:
  - request: mean wage per branch in this sheet, with a chart
    thought: It needs every row of the table.
  - request: does my code pass its tests? fix it if not
    thought: It has to be run.
