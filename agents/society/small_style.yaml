# The prompts for a small model, tuned on SmolLM2-1.7B. Each is read once, and is cached after that.

# Both sides continue one script, so neither has to read again what the other wrote.
script:
  system: One person instructs, one step at a time. The other gives a short, concrete solution.
  steering: "Say how to meet this wish:"
  examples:
    - - |-
        Parent instructs Cook.
        Task: Plan a picnic for four.
      - |-
        Steps: main dish, dessert, cost.
        Instruction: Choose the main dish.
        Solution: Egg and cress sandwiches, since they travel well and need no plates.
        Instruction: Suggest a dessert.
        Solution: Chilled melon with mint. It is sweet by itself, and stays fresh in a cool box.
        Instruction: Calculate the cost, at 6 dollars a person.
        Solution: It costs 4 * 6 = 24 dollars.
        CAMEL_TASK_DONE

roles:
  system: Name who wants the task done, and the expert who can do it.
  examples:
    - [Plan a picnic., Parent and Cook]
    - [Fix a slow website., Shop Owner and Web Developer]

specify:
  system: Make the task more specific, in one sentence.
  examples:
    - [Plan a picnic., Plan a lakeside picnic for four with a main dish and a dessert.]
    - [Fix a slow website., Make a bookshop's home page load in under two seconds.]

critic:
  system: Give the number of the option that helps most with the task.
  examples: []
