# For benchmarks/real_requests.py: ordinary requests, on the default local model.
- {to: wolfram, say: "whats three quarters of 4820 pls", expect: 'Result: 3,?615'}
- {to: trader, say: "hey how much for 4 apples", expect: 'offers \S+ 4 apples for'}
- {to: louise, say: "Moving means going from one place to another.", receipt: 'Stage 1 of 4'}
- {to: town, say: "anything going on in there at the moment?", expect: 'No town'}
