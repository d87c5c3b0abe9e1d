// Each of these reads on both the light and the dark background.
const COLOURS = ["#3b82f6", "#f59e0b", "#10b981", "#ec4899", "#8b5cf6", "#06b6d4", "#84cc16", "#f97316", "#a8817a"];

/** The colour of one of several categories. The last of many are grey, so that no colour means two things. */
export const colourOf = (name: string, names: string[]) => COLOURS[names.indexOf(name)] ?? "#8893a7";
