- name: artist
  kind: artist
  description: Makes a picture from a description, or changes a picture that came with the request.
