position: 60
uses_world: true
