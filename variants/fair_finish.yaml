name: Fair finish
description: For those who dislike losing because a rival's room lay nearer the door.

victory:
  finish: end_of_round
