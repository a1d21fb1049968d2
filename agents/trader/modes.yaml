# For each prompt mode, what the model writes before its calls: a key, and what goes under it.
simple_chain:
  reason: Think step by step, in a sentence or two. {decision}

guided_chain:
  situation: &situation >-
    What does the speaker want? If nobody speaks, who is here and what do they have? One short
    sentence.
  plan: "{decision} One short sentence."
  action: &action The name of the action on your list that does this.

deep_guided_chain:
  situation: *situation
  options: Two actions that could fit, and what each would gain you. One sentence.
  plan: Which is better, and why? One short sentence.
  action: *action
  check: >-
    Verify that action in one sentence. Does it fit its description, and does it use only people,
    goods and places from the scene? If not, take another.
