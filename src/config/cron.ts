// Reads a cron expression as system cron does. Given both day fields, that runs on the days of either, where node-cron
// wants both.
import { createTask, validate } from "node-cron";

/** Cron goes by a day field's first character, so `*` with a step counts as unrestricted and `1-31` does not. */
const UNRESTRICTED = /^[*?]/;

/** The node-cron patterns that together match the expression's times. None if it is not valid. */
export function cronPatterns(expression: string): string[] {
  const fields = expression.trim().split(/\s+/);
  const [day = "*", month, weekday = "*"] = fields.slice(-3);
  if (UNRESTRICTED.test(day) || UNRESTRICTED.test(weekday)) return [fields.join(" ")].filter(validate);
  const time = fields.slice(0, -3).join(" ");
  const byWeekday = `${time} * ${month} ${weekday}`;
  if (!validate(byWeekday) || !validate(`${time} ${day} * *`)) return [];
  // The months may lack the day, as February lacks the 30th, and then only the weekdays are left.
  return [byWeekday, `${time} ${day} ${month} *`].filter(validate);
}

/** Tells whether the expression names a clock reading, which is given as if it were UTC. */
export function cronMatcher(expression: string): { match(reading: Date): boolean } {
  const tasks = cronPatterns(expression).map((pattern) => createTask(pattern, () => undefined, { timezone: "UTC" }));
  // node-cron holds on to a task until it is destroyed, and matching needs no live one.
  for (const task of tasks) void task.destroy();
  return { match: (reading) => tasks.some((task) => task.match(reading)) };
}
