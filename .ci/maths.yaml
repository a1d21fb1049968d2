# For benchmarks/real_requests.py: the main job, on the default local model.
- {say: "what is 48213 times 977?", expect: '47,?104,?101', receipt: 'Wolfram: .* = 47104101'}
