- name: trader
  kind: trader
  description: Sells apples, buys farm goods, and haggles. Give it an offer in plain words.

- name: maria
  kind: trader
  description: Sells bread, cheese and honey, and haggles. Give her an offer in plain words.
  options:
    holdings: {euros: 40, bread: 12, cheese: 6, honey: 6}
    values: {apples: 1.30, bread: 1.35, cheese: 2.60, honey: 3.20, wheat: 0.85}  # private, in euros
