position: 20
always_on: true
secrets: [WOLFRAM_ALPHA_APPID]
aliases: [Wolfram Alpha]
runs_in_caller: true
always_offered: true  # any question may need a sum
calculates: true
only_named_files: true
examples:
  - request: quanto fa 5821 più 80, e il totale per 36,5?
    thought: Add first, then multiply.
    input: (5821 + 80) * 36.5
  - request: a shop has 12,400 nails and sells 35 boxes of 150. how many left
    thought: It sells 35 * 150 nails. They come off the stock, which leaves 12400 - 35 * 150.
    input: 12400 - 35 * 150
  - request: ok now triple that
    thought: I send my last sum again, in brackets, and add the new step.
    input: (12400 - 35 * 150) * 3
  - request: kim says 14 rows of 26 chairs make 354. true?
    thought: A claim to check.
    input: 14 * 26 = 354
  - request: sketch y = 1/x for me
    thought: A plot.
    input: plot 1/x
