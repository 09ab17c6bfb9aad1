import { isoTime, MINUTE } from "../../src/time.js";
import { ADDRESSES, AGENTS } from "./site.js";

/** A combined log in which Googlebot asks for one of 200 pages every two minutes. */
export function combinedLog(from: number, until: number, statusAt = (_time: number) => 200): string {
  let text = "";
  for (let time = from; time < until; time += 2 * MINUTE) {
    const [, day, month, year] = new Date(time).toUTCString().split(" ");
    const page = (time / (2 * MINUTE)) % 200;
    const request = `"GET /products/${page} HTTP/1.1" ${statusAt(time)} ${3000 + 97 * page}`;
    text += `${ADDRESSES.googlebot} - - [${day}/${month}/${year}:${isoTime(time).slice(11, 19)} +0000] ${request} "-" "${AGENTS.desktop}"\n`;
  }
  return text;
}
