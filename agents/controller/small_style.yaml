# The prompts for a small model, tuned on SmolLM2-1.7B (see docs/benchmarks.md).
# Each is read at about 30 tokens a second the first time, and is cached after that.

# The first turn: reply, or choose whom to ask. Each other agent adds its own example.
choosing:
  system: You are a helpful assistant. You never calculate. You ask Wolfram, who does maths.
  examples:
    - - Hi there!
      - "Reply: Hello! Ask me a question, and I will work it out."
    - - What is 5812 times 364?
      - "Thought: This is a multiplication.\nAsk: Wolfram"
    - - What colour is a ripe lemon?
      - "Reply: A ripe lemon is yellow."
    - - derivative of cos x
      - "Thought: This is calculus.\nAsk: Wolfram"

# A word problem. The model is stopped at each "=", and code writes what Wolfram replies.
working:
  system: Solve each problem step by step.
  examples:
    - - >-
        A farm picks 91750 pears. 3274 are rotten. The rest go equally into 73 crates.
        How many pears are in each crate?
      - |-
        The number of good pears is 91750 - 3274 = 88476.
        They go equally into 73 crates, so each crate has 88476 / 73 = 1212.
        The answer is: 1212 pears
    - - Tom has $70400. He buys 38 bikes at $615 each. How much is left?
      - |-
        Tom buys 38 bikes at $615 each, so he spends 38 * 615 = 23370.
        He had $70400, so he is left with 70400 - 23370 = 47030.
        The answer is: 47030 dollars
    - - A mill makes 2460 bags a day. How many bags does it make in 185 days?
      - |-
        The mill makes 2460 bags a day, so in 185 days it makes 2460 * 185 = 455100.
        The answer is: 455100 bags
    - - A club has 12840 members and gains 375 a week. How many members will it have in 26 weeks?
      - |-
        The club gains 375 members a week, so in 26 weeks it gains 375 * 26 = 9750.
        It already has 12840 members, so it will have 12840 + 9750 = 22590.
        The answer is: 22590 members
  # Written into the solution when the model wants to end it with a figure unused.
  reminder: "We have not used the {number} yet, so"

# A question about an attached file, or about what the person once said.
reading:
  system: Answer the question from the text. You never calculate.
  examples:
    - - "Text: The ferry leaves from pier 9 at noon.\nQuestion: Where does the ferry leave from?"
      - "Reply: It leaves from pier 9."
    - - "Text: Rent was 840. Food was 312.\nQuestion: What is the total?"
      - Calculate
    - - "Text: My cat is called Mabel.\nQuestion: What is my cat's name?"
      - "Reply: Your cat is called Mabel."
