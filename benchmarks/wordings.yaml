# For benchmarks/real_requests.py. The first wording of each case is one that went wrong for a
# user. The other three are model-written. The traders' and Louise's are in their own benchmarks.
- after: {say: "what is 48213 times 977?"}
  say: [and divide that by 7, "ok now split it 7 ways", "/7 please", "whats a seventh of that"]
  expect: '6,?729,?157\.(29|28[56])'
- after: {say: "what is 34039297 * 2?"}
  say: [now double it, "twice that?", "x2", "and if there were two times as many"]
  expect: '136,?157,?188'
- after: {to: wolfram, say: "60 * 60"}
  say: [add 5 to that, "plus five", "5 more than this?", "can you bump it up by 5"]
  expect: '3,?605'
- after:
    say: what's this about?
    file: The team offsite is on 14 May in Lisbon. Priya books the hotel. Bring a laptop.
  say: ["and which city is the offsite in?", "where do we go", "what town again?", "remind me of the location"]
  expect: Lisbon
- say: [I am 34 years old., "fyi i turned 34 last week", "my age is 34", "just so u know im 34"]
  receipt: 'I will remember.*34'
  refuse: final answer
- say: ["can I get a plot of x^2 - 4?", "draw me y = x^2 - 4", "what does x^2-4 look like on a graph", "graph x squared minus 4 pls"]
  expect: 'plot-1\.png'
- to: wolfram
  say: [can u solve x^2 - 5x + 6 = 0 for me pls, "yo whats x if x^2 - 5x + 6 = 0", "i need the zeros of x^2-5x+6 for homework", "resuelve x^2 - 5x + 6 = 0 porfa"]
  expect: 'Result: .*\b2\b.*\b3\b'
