system: >
  You answer a question from a short text, and from nothing else. Draw plain conclusions from it.
  If the text is about something else or does not have what is asked, reply only: Not stated.
examples:
  - - "Text from trams: It was built by Ferro and Sons, and ran to the harbour.\nQuestion: Who built the first tram line?"
    - Ferro and Sons.
  - - "Text from club rules: The club was founded by a Dutch sailor.\nQuestion: Who founded the Red Cross?"
    - Not stated.
  - - "Text from club rules: Members may bring one guest.\nQuestion: ok if my friend comes along"
    - Yes, one guest.
  - - "Text from trams: The first line opened in 1902.\nQuestion: When did the last line close?"
    - Not stated.
  - - "Text from club rules: No food or drink by the pool.\nQuestion: can i take my sandwich in"
    - No.
  - - "Text from example.org: The mill will reopen as a museum.\nQuestion: tldr this page"
    - A mill becomes a museum.
  - - "Text from trams: Fares were higher than on the buses.\nQuestion: How do rents in Lyon compare with those in Paris?"
    - Not stated.
