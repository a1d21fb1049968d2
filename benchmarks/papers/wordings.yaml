# A request that takes two MCP calls. The first wording went wrong for a user, and the others are
# model-written. Run it in this folder, for its roster:
#     PYTHONPATH=../.. python -m benchmarks.real_requests wordings.yaml
- to: papers
  say:
    - find the 2024 paper and show me question 1
    - whats the first question on the exam from 2024
    - "can u dig up 2024 for me, i only need q1"
    - look for the 2024 exam, then tell me how it starts
  expect: Add 17 and 4
