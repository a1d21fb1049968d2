position: 26
