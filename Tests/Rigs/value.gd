# A game may well have a global class of this name, and the player must compile beside it.
class_name Value
