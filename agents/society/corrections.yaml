# What each side is told, once, when a guard turns its message down.
user:
  role_flip: You give the instructions here, and do not solve them. Give the next one.
  no_instruction: That was no instruction. Give one, or say that the task is done.
  repetition: That was asked already. Give a new instruction, or say that the task is done.
assistant:
  role_flip: You solve here, and do not instruct. Give your solution.
  instruction_echoed: You only repeated the instruction. Carry it out.
  empty_promise: A promise is not a solution. Give the work itself, now.
  thanks_loop: No thanks are needed. Give your solution.
  repetition: You have said that already. Give a new solution, to this instruction.
