position: 10
always_on: true
