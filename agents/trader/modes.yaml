# For each prompt mode, what the model writes before its calls: a key, and what goes under it.
simple_chain:
  reason: Think step by step, in a sentence or two, about what to do now.

guided_chain:
  situation: &situation Who is here, and what do they want or have? One short sentence.
  plan: What will you do about it? One short sentence.
  actions: &actions The names of the actions for that plan. One is usually enough.

deep_guided_chain:
  situation: *situation
  options: Two actions that could fit, and what each would gain you. One sentence.
  plan: Which is better, and why? One short sentence.
  actions: *actions
  check: >-
    Verify each action in one sentence. Is it on your list, and does it use only people, goods and
    places from the scene? Leave out any that fails.
