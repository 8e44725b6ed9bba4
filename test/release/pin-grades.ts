// `npm run pin:grades`: records today's grades, and shows which have moved.

import { writeFileSync } from "node:fs";
import { changedGrades, currentPins, PINS_FILE, RAISE, readPins, unversionedChanges } from "./pinned-grades.ts";

const [pinned, current] = [readPins(), await currentPins()];
const changes = changedGrades(pinned, current);
for (const change of changes) console.log(change);
if (unversionedChanges(pinned, current).length > 0) {
  console.error(`error: ${RAISE}`);
  process.exitCode = 1;
} else {
  writeFileSync(PINS_FILE, `${current.join("\n")}\n`);
  console.log(`Pinned ${current.length - 1} grades of ${current[0]}; ${changes.length} differ from ${pinned[0]}'s.`);
}
