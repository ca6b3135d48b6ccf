"""Legend of the Five Rings, fourth edition: the sheet, the dice and the techniques that Debate and Strife share."""
