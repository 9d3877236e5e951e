name: Cheap cards
description: For tables that enjoy the influence cards, and want more of them within reach of a thin purse.
aims: [more_hiring]

costs:
  all: [1, 1, 2]
