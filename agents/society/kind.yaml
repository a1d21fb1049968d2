position: 40
