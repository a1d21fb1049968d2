position: 20
always_on: true
secrets: [WOLFRAM_ALPHA_APPID]
