// Answers each line of JSON with what the site's own code makes of a link.
const pzpr = require(process.argv[2]);

const numbers = (places) => Array.from(places, (place) => place.qnum);

function describe({ link, shaded, lines }) {
  if (!pzpr.variety(link.split(/[?/]/)[4]).valid) return null;
  const puzzle = new pzpr.Puzzle({ type: "player" }).open(link);
  const { board } = puzzle;
  const rooms = board.roommgr?.enabled ? board.roommgr.components : [];
  const reply = {
    link: puzzle.getURL(),
    size: [board.rows, board.cols],
    numbers: numbers(board.cell),
    rooms: rooms.map(({ clist }) => Array.from(clist, (cell) => cell.id)),
  };
  for (const [r, c] of shaded ?? []) board.getc(2 * c - 1, 2 * r - 1).qans = 1;
  const shift = board.borderAsLine ? 2 : 1;
  for (const [[r, c], [s, d]] of lines ?? []) board.getb(c + d - shift, r + s - shift).line = 1;
  board.rebuildInfo();
  return { ...reply, isSolved: puzzle.check(true).complete };
}

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(describe(JSON.parse(line)))));
