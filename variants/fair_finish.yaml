name: Fair finish
description: For those who dislike losing because a rival's room lay nearer the door.
aims: ["door_decided<baseline"]

victory:
  finish: end_of_round
