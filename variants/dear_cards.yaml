name: Dear cards
description: For tables that want an influence card to be something to save up for.
aims: ["hires<baseline"]

costs:
  all: [2, 3, 5]
