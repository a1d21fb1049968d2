position: 30
uses_world: true
profile: traders
