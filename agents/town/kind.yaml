position: 50
uses_world: true
permissions: [manage_webhooks]  # residents speak under their own names
