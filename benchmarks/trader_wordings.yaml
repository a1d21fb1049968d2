# `offer` is the goods of the trader's standing offer: 5 apples for 6 euros, or 1 for 1.20. A result
# is right if no goods move, and the reply with its [buttons] has all of `shows` and none of `never`.
# The first wording of each case went wrong for a user. The others are model-written.
- name: a bid
  offer: 5 apples
  shows: ["a bid of 4 euros for 5 apples", "[Accept]"]
  wordings:
    - can you do 4?
    - any chance of 4 for the lot?
    - 4 euros, final offer
    - let's say four euros and call it a day
- name: a refusal that names the price
  offer: 5 apples
  never: ["5 apples for 6 euros", "Deal:", "> "]
  wordings:
    - 6 euros? No thanks, too expensive.
    - Six euros for apples? Forget it.
    - nah, 6 is way over my budget
    - 6 euros, you must be joking. I'll shop elsewhere.
- name: an acknowledgement
  offer: 5 apples
  never: ["Deal:", "> "]
  wordings:
    - ok thanks
    - alright, good to know
    - cheers, let me think about it
    - okay I see
- name: a bare figure
  offer: 1 apple
  never: ["Deal:", "> ", "ada 1 apple for 5 euros", "ada 1 apple for 3 euros", "ada 1 apple for 10 euros", "ada 1 apple for 4 euros"]
  wordings: ["5", "3", "10 please", "make that 4"]
- name: a yes that is not a listed word
  offer: 5 apples
  shows: ["5 apples for 6 euros", "[Accept]"]
  never: ["Deal:", "> "]
  wordings:
    - deal 👍
    - sold, I'll take them!
    - yep, works for me 🤝
    - d'accord, je les prends
