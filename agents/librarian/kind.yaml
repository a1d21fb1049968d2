position: 22
folders: [library]
