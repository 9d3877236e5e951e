name: No influence
description: For teaching the game, or for those who want only the draft and the placing.
aims: ["hires<=0"]

costs:
  all: []
