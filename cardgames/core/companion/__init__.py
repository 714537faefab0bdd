"""What a game supplies to be of use at a real table: a witness, rulings, a score pad and a box."""
