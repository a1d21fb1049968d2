only_named_files: true
