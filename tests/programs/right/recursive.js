// Marks what stands by recursion, deeper than Node's own stack allows.
const words = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const [rows, cols] = words.splice(0, 2).map(Number);
const cave = words.splice(0, rows).map((row) => [...row]);

function mark(stands, r, c) {
  if (cave[r]?.[c] !== "x" || stands[r][c]) return;
  stands[r][c] = true;
  [[0, 1], [0, -1], [-1, 0], [1, 0]].forEach((step) => mark(stands, r + step[0], c + step[1]));
}

function settle() {
  const stands = cave.map((row) => row.map(() => false));
  for (let c = 0; c < cols; c++) mark(stands, rows - 1, c);
  const loose = [];
  cave.forEach((row, r) => row.forEach((cell, c) => cell === "x" && !stands[r][c] && loose.push([r, c])));
  let fall = 0;
  while (loose.length && loose.every(([r, c]) => stands[r + fall + 1]?.[c] === false)) fall++;
  for (const [r, c] of loose) cave[r][c] = ".";
  for (const [r, c] of loose) cave[r + fall][c] = "x";
}

words.slice(1).forEach((height, turn) => {
  const row = cave[rows - height];
  const hit = turn % 2 ? row.lastIndexOf("x") : row.indexOf("x");
  if (hit >= 0) row[hit] = ".";
  settle();
});
console.log(cave.map((row) => row.join("")).join("\n"));
