# For benchmarks/real_requests.py: the main job, on the default local model.
- {say: "what is 48213 times 977?", expect: 'The final answer is 47,?104,?101'}
