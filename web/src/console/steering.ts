// The controls, by the numbers that the engine gives them: the five, and then the program's other keys.

export const [UP, DOWN, LEFT, RIGHT, FIRE, FIRST_BUTTON] = [0, 1, 2, 3, 4, 5];
export const NAMES = ["Up", "Down", "Left", "Right", "Fire"];
