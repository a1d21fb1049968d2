# For benchmarks/real_requests.py: two like requests to each agent that reads its requests with a model.
# Run it twice with WARM_UP=true. In the second run, each first request follows a restart.
- {say: ["what is 48213 times 977?", "what is 73118 times 643?"], receipt: 'Wolfram: .* = 47\d{6}'}
- {to: wolfram, say: ["whats three quarters of 4820 pls", "whats two fifths of 7315 pls"], expect: 'Result: (3615|2926)'}
- {to: planner, say: ["nudge me in 25 minutes about the oven", "nudge me in 50 minutes about the bins"], expect: 'oven|bins'}
- {to: trader, say: ["hey how much for 4 apples", "yo what would 6 apples cost"], expect: 'apples for'}
- {to: maria, say: ["hey how much for 2 cheese", "yo what would 3 honey cost"], expect: '(cheese|honey) for'}
- {to: louise, say: ["how are things on the farm", "what are you up to today"], expect: '\w{3}'}
- {to: town, say: ["anything going on in there at the moment?", "is the place up and running yet?"], expect: 'No town'}
