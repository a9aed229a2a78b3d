package format_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
)

// typedReadings is like readings, for the files that people write for programs of their own.
var typedReadings = map[string][]string{
	"cells B3/S23 0,0 " + glider: {
		".#.\n..#\n###", "-X-\n--X\nXXX", ".0.\n..0\n000", ".1.\n..1\n111", "0o0\n00o\nooo", "_@\n__@\n@@@", " #\n  #\n###", " 1\n  1\n111", ".!.\n..!\n!!!",
		"·█·\n··█\n███", "⬜️⬛️⬜️\n⬜️⬜️⬛️\n⬛️⬛️⬛️", ". * .\n. . *\n* * *", "  -  x  -\n  -  -  x\n  x  x  x", "!Name: spaced\n. O .\n. . O\nO O O",
		"Glider\n======\n\n.#.\n..#\n###", "# a glider\n#\n# by nobody\n.#.\n..#\n###", "P4\n.O.\n..O\nOOO", "Board (x, y):\n.#.\n..#\n###",
		"A-glider\n-X------\n--X-----\nXXX-----", "#####\n.O.\n..O\nOOO", "    .#.\n    ..#\n    ###",
	},
	"cells B3/S23 0,0 OOO/O../.O.":  {"###\n#..\n.#.", "# # #\n# . .\n. # .", "111\n1..\n.1.", "###\n#\n #", "Generation 0:\n###\n#..\n.#."},
	"cells B36/S23 0,0 OOO/O../.O.": {"#r B36/S23\n###\n#..\n.#."},
	"cells B3/S23 0,0 OO/OO":        {"##\n##"},
	"cells B3/S23 0,0 ":             {"...\n...", ". . .\n. . .", "---\n---"},
	"csv B3/S23:P3,4 -1,-2 " + glider: {
		"4 3\n010\n001\n111\n000", "3,4\n0,1,0\n0,0,1\n1,1,1\n0,0,0", "4\n3\n0 1 0\n0 0 1\n1 1 1\n0 0 0", "Generation 1:\n4 3\n.*.\n..*\n***\n...",
		"# rows cols\n4 3\n010\n001\n111\n000", "# a glider\n3x4\n.#\n..#\n###\n.", "4 3\n. X .\n. . X\nX X X\n. . .", ",X,\n,,X\nX,X,X\n,,", " ;1; \n ; ;1\n1;1;1\n ; ; ", "Glider,,\nA,B,C\n,x,\n,,x\nx,x,x\n,,",
		`".","#","."` + "\n.,.,#\n#,#,#\n.,.,.",
	},
	"csv B3/S23:P2,3 -1,-1 .O/OO/O.": {"3 2\n0 1\n1 1\n1 0", "0 1\n1 1\n1 0"},
	"csv B3/S23:P2,2 -1,-1 OO/O.":    {"P1\n1 1\n1 0", "P4\n1 1\n1 0"},
	"csv B3/S23:P9,2 -4,-1 O./.O":    {"P1\n1,0,0,0,0,0,0,0,0\n0,1,0,0,0,0,0,0,0", "P4\n100000000\n010000000"},
	"csv B3/S23:P10,2 -5,-1 O/O":     {"10\n2\n1000000000\n1000000000", "2 10\n1.........\n1........."},
	"csv B3/S23:P2,2 -1,-1 .O/O.":    {"id,delta,stop.1,stop.2,stop.3,stop.4\n7,3,0,1,1,0"},
	"board B3/S23:P3,4 -1,-2 " + glider: {
		"[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n[0, 0, 0]", "Board:\n[0 1 0],\n[0 0 1],\n[1 1 1],\n[0 0 0]", "[' ', '#', ' ']\n[' ', ' ', '#']\n['#', '#', '#']\n[' ', ' ', ' ']",
		"[0 1 0; 0 0 1; 1 1 1; 0 0 0]", "A = [0, 1, 0;\n0, 0, 1;\n1, 1, 1;\n0, 0, 0;\n];", "[(0,1,0),(0,0,1),(1,1,1),(0,0,0)]", `[".#.", "..#", "###", "..."]`,
		"4 3\n[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]", "[[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]]", `{"tags": ["a"], "rows": ["010", "001", "111", "000"], "rule": null}`,
		`{"rule": "conway", "grid": [[0,1,0],[0,0,1],[1,1,1],[0,0,0]]}`,
	},
	"board B36/S23:P2,1 -1,0 O": {
		`{"rule": "B36/S23", "grid": [[1,0]]}`, `{"size": [2, 1], "note": "a \" [[ }", "game": {"grid": [[1,0]]}, "Rule": "B36\/S23"}`, "config = {'grid': [[1,0]], 'rule': 'HighLife'}",
		`{"ruleset": "B36/S23", "grid": [[1,0]]}`, `{"rules": {"birth": [3, 6], "survival": [2, 3]}, "grid": [[1,0]]}`, "{'grid': [[1,0]], 'rule': {'S': [2, 3], 'B': [3, 6]}}",
	},
	"coords B3/S23 4,5 " + glider: {
		"5,5\n6,6\n4,7\n5,7\n6,7", "5 5\n6\t6\n4; 7\n\n5 , 7\n6.0 7e0", "(5, 5)\n(6, 6)\n(4, 7), (5, 7),\n(6, 7)", "[[5,5],[6,6],[4,7],[5,7],[6,7]]",
		"cells = {(5,5),(6,6),(4,7),(5,7),(6,7)}", "np.array([[5,5],[6,6],[4,7],[5,7],[6,7]])", "row,col\n5,5\n6,6\n7,4\n7,5\n7,6", "# y x\n5 5\n6 6\n7 4\n7 5\n7 6",
		`[{"x":5,"y":5},{"y":6,"x":6},{"y":7,"x":4},{"row":7,"col":5},{"x":6,"y":7}]`, "5\n5 5\n6 6\n4 7\n5 7\n6 7", "20 20\n5 5\n6 6\n4 7\n5 7\n6 7",
		"20 20\n5\n5 5\n6 6\n4 7\n5 7\n6 7", ",x,y\n0,5,5\n1,6,6\n2,4,7\n3,5,7\n4,6,7", `{"width": 9, "cells": [[5,5],[6,6],[4,7],[5,7],[6,7]]}`,
		"Live cells (row, column):\n(5,5)\n(6,6)\n(7,4)\n(7,5)\n(7,6)", "[5, 5]\n[6, 6]\n[4, 7]\n[5, 7]\n[6, 7]",
	},
	"coords B3/S23 4,5 OO": {
		"rowIndex,colIndex\n5,4\n5,5", "cellY,cellX\n5,4\n5,5", "r_at,c_at\n5,4\n5,5", "y1,x1\n5,4\n5,5", "# row i, column j\n5 4\n5 5",
		"# row col\n# a domino\n5 4\n5 5", "Format: row col\nDomino\n5 4\n5 5",
		"# I found this c/4 ship\n4 5\n5 5", "R-pentomino (c) 2020\n4 5\n5 5", "# 20 rows, 30 columns\n4 5\n5 5",
		"ypos,xpos\n5,4\n5,5", "rownum;colnum\n5;4\n5;5", "line,column\n5,4\n5,5", "Grid (20, 20)\n(4, 5)\n(5, 5)",
		"x: 4, y: 5\nx: 5, y: 5", "Domino\nrow=5 col=4\nrow=5 col=5", "Cell(y=5, x=4)\nCell(y=5, x=5)", "(x=4, y=5)\n(x=5, y=5)",
		"Point(4, 5)\n" + strings.Repeat("Point(5, 5)\n", 40),
	},
	"csv B3/S23:P3,3 -1,-1 " + glider: {
		"y\\x,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1", "Board (row, col):\n0 1 0\n0 0 1\n1 1 1", "row/col\n010\n001\n111",
	},
	"csv B3/S23:P1,3 0,-1 O/./O": {"row,col1\n0,1\n1,0\n2,1", "# x, y\n1\n0\n1"},
	"board B3/S23:P2,2 -1,-1 OO/O.": {
		"# Life (x right, y down)\n[[1,1],[1,0]]", "near = [(1,0),(0,-1),(-1,0),(0,1)]\nboard = [[1,1],[1,0]]",
	},
	"coords B3/S23 0,0 OO/OO":         {"x,y\n0,0\n0,1\n1,0\n1,1", `"X";"Y"` + "\n0;0\n0;1\n1;0\n1;1", "[(0,0),(0,1),(1,0),(1,1)]"},
	"coords B3/S23 0,0 .O.O/O.O.":     {"0,1\n1,0\n2,1\n3,0"},
	"coords B2/S -7,3 O":              {`{"cells": [{"x": -7, "y": 3}], "rule": "Seeds"}`},
	"pbm B3/S23:P3,3 -1,-1 " + glider: {"P1\n# by hand\n3 3\n0 1 0\n0 0 1\n1 1 1", "P1 3 3 0100\n01111"},
	"rle B36/S23 0,0 " + glider: {
		"Here it is:\n\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\nEnjoy", "Code: Select all\n#r 23/36\nx = 3, y = 3\nbo$2bo$3o!", "Code: Select allx = 3, y = 3, rule = 23B36\nbo$2bo$3o7!",
		"She wrote:\n> #r 36S23\n>\n> x = 3, y = 3\n> > bo$2b\n> o$3o!\nI agree.", "x = 3, y = 3, rule = B36/S23:T\nbo$2by$3o",
	},
}

func TestTypedReadings(t *testing.T) { checkReadings(t, typedReadings) }

func TestFromAndAlive(t *testing.T) {
	for _, c := range []struct {
		text  string
		from  format.Format
		alive string
		want  string
	}{
		{"OXO\nOOX\nXXX", "", "X", "cells B3/S23 0,0 " + glider},
		{"#.#\n##.\n...", "", ".", "cells B3/S23 0,0 " + glider},
		{" 0\n  0\n000", "", "0", "cells B3/S23 0,0 " + glider},
		{"b o b\nb b o\no o o", "", "o", "cells B3/S23 0,0 " + glider},
		{"1 2 1\n1 1 2\n2 2 2", "", "2", "csv B3/S23:P3,3 -1,-1 " + glider},
		{"[[1,0,1],[1,1,0.0],[0,0,0]]", "", "0", "board B3/S23:P3,3 -1,-1 " + glider},
		{npyFile("|u1", "False", "1, 3", "\xff\x00\xff"), "", "255", "npy B3/S23:P3,1 -1,0 O.O"},
		{"P1 3 1 010", format.PBM, "white", "pbm B3/S23:P3,1 -1,0 O.O"},
		{"0,0\n1,0", format.Coords, "", "coords B3/S23 0,0 OO"},
		{"[[2,0],[3,0]]", format.Coords, "", "coords B3/S23 2,0 OO"},
		{"2 0\n3 0", format.Life106, "", "life106 B3/S23 2,0 OO"},
		{"bob\nbob", format.RLE, "", "rle B3/S23 1,0 O..O"},
		{"0,1\n1,1", format.Board, "", "csv B3/S23:P2,2 -1,-1 .O/OO"},
		{"0,1\n2,1\n3,1", format.Board, "", `holds "2"`},
		{"row,col,alive\n3,1,1\n4,1,1", "", "", `a third column, "alive"`},
		{"x y state\n0 0 1\n1 0 0", "", "", `a third column, "state"`},
		{"x,y,alive\n0,1,1", format.CSV, "", "csv B3/S23:P3,1 0,0 OO"},
		{"..X\n#..\n###", "", "", `"#" does not belong in a picture drawn in ".X"`},
		{"a.b\n#..\n###", "", "", "could be a title or a row"},
		{"Glider\n******\n.*.\n..*\n***", "", "", "a row or the underline"},
		{"Cell(x=4, y=5)", "", "", "not a pattern"},
		{"#.#\n.x.\n...", "", "", "could be a comment or a row"},
		{"0,1,0\n0,1,0\n,,\n1,1,1\n0,0,0", "", "", "another board of 2 rows"},
		{"3o!", format.NPY, "", "not a NumPy file"},
		{"3o!", format.Apgcode, "", "an apgcode starts"},
		{"3o!", format.Image, "", "not a PNG"},
		{"3o!", "xlsx", "", `no format "xlsx"`},
		{"OXO\nOOX", "", "x", `--alive gives "x", but the picture is drawn in "OX"`},
		{"[[0,1,2]]", "", "2", `"1" is a third value`},
	} {
		p, err := format.Decoder{From: c.from, Alive: c.alive}.Decode(strings.NewReader(c.text))
		if err == nil && (describe(p) != c.want || len(p.Warnings) > 0 && c.from != format.Board) {
			t.Errorf("%q gives %s, with the warnings %q", c, describe(p), p.Warnings)
		} else if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v", c, err)
		}
	}
}

func TestRuleInWordsGetsWarning(t *testing.T) {
	for text, want := range map[string]int{
		"B36/S23\n.#.": 1, "rule: 23/36\n.#.": 1, "Rule: HighLife\n010": 1, "# rule B36/S23\n4 5": 1, "!Rule: B36/S23\n.O.": 1, "rule = 'B36/S23'\ngrid = [[1]]": 1,
		"grid = [[1]]\nrule = 'B36/S23'": 1, "# rule B3/S23\n.#.": 0, "Rules of the game\n010": 0, "#C rule B36/S23\nx = 1, y = 1, rule = B36/S23\no!": 0,
	} {
		if got := read(t, text).Warnings; len(got) != want || want > 0 && !strings.Contains(got[0], "B36/S23") {
			t.Errorf("%q has the warnings %q", text, got)
		}
	}
}

func TestTooManyHashLines(t *testing.T) {
	const lines = 1<<21 + 1<<17
	for start, line := range map[string]string{"": "#P\n", "#Life 1.05\n": "#P\n", "[M2]\n": "#R\n"} {
		if _, err := format.Read(strings.NewReader(start + strings.Repeat(line, lines) + "*")); !errors.Is(err, life.ErrLimit) {
			t.Errorf("%q after %q gives %v", line, start, err)
		}
	}
	read(t, "#Life 1.05\n"+strings.Repeat("#P 0 0\n*\n", lines))
	read(t, "#Life 1.06\n"+strings.Repeat("#C\n0 0\n", lines))
}

func TestManyCommentsAmongRows(t *testing.T) {
	hashes, slashes := strings.Repeat("#D\n#N a\n#Note\n#\n", 9000), strings.Repeat("//\n// 9,9\n", 9000)
	for text, want := range map[string]string{
		"0,1,0\n" + hashes + "1,1,1":                   ".O./OOO",
		"[0,1,0]\n[1,1,1]\n" + hashes + "[0,1,0]":      ".O./OOO/.O.",
		"[[0,1,0],\n" + slashes + hashes + "[1,1,1]]":  ".O./OOO",
		"4,5\n5,5\n6,5\n" + hashes + slashes + "5,6\n": "OOO/.O.",
	} {
		if got := drawing(read(t, text).Universe); got != want {
			t.Errorf("%.20q gives %s, want %s", text, got, want)
		}
	}
	for last, want := range map[string]string{"#N/A,1,1\n": `line 36002: row 2, column 1 holds "#N/A"`, "//\n": `line 36002: row 2, column 1 holds "//"`} {
		if _, err := format.Read(strings.NewReader("0,1,0\n" + hashes + last + "1,1,1")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q after the comments gives %v", last, err)
		}
	}
}

func TestRect(t *testing.T) {
	for text, want := range map[string]image.Rectangle{
		"....\n.#..\n....": image.Rect(0, 0, 4, 3), "!\n.O\n...": image.Rect(0, 0, 3, 2), "[[0,0,0],[0,1,0]]": image.Rect(-1, -1, 2, 1),
		"#CXRLE Pos=5,6\nx = 4, y = 2\nbo!": image.Rect(5, 6, 9, 8), " \t \t \n\tX\t\nX\t\t\n\t\t": image.Rect(-1, -2, 2, 2), "4 3\n\n #\n###\n\n": image.Rect(-1, -2, 2, 2),
		"3o!": {}, "5,6\n7,8": {},
	} {
		if got := read(t, text).Rect; got != want {
			t.Errorf("%q has the rectangle %v, want %v", text, got, want)
		}
	}
}

// A typist writes a board down in one of many styles.
type typist struct {
	*rand.Rand
	board [][]uint8
	alive string // to give the decoder, if the text cannot tell
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (ty *typist) rows(dead, alive, open, between, closer string) (lines []string) {
	for _, row := range ty.board {
		var fields []string
		for _, cell := range row {
			fields = append(fields, []string{dead, alive}[cell])
		}
		lines = append(lines, open+strings.Join(fields, between)+closer)
	}
	return lines
}

// symbols returns two, the deader first. If neither looks dead, it may note which is alive.
func (ty *typist) symbols() (dead, alive string) {
	deadLooking := strings.Split(".-_0·□⬜", "")
	others := strings.Split("#*OoXx@+1█■⬛&%$Ab!=|~/", "")
	if i := ty.IntN(len(deadLooking) + 1); i < len(deadLooking) {
		return deadLooking[i], pick(ty.Rand, append(others, deadLooking[i+1:]...)...)
	}
	ty.Shuffle(5, func(i, j int) { others[i], others[j] = others[j], others[i] })
	ty.alive = others[1]
	return others[0], others[1]
}

func (ty *typist) titles() []string {
	return pick(ty.Rand, nil, nil, []string{"Generation 1:"}, []string{"My pattern", ""}, []string{"# saved on Monday"}, []string{"Life, by Zoë"})
}

func (ty *typist) size() []string {
	a, b := len(ty.board), len(ty.board[0])
	if ty.IntN(2) == 0 {
		a, b = b, a
	}
	return pick(ty.Rand, nil, nil, []string{fmt.Sprint(a, pick(ty.Rand, " ", ",", "x", "\n"), b)})
}

func (ty *typist) pairs(layout string) (items []string) {
	dx, dy := pick(ty.Rand, 0, 0, 4, -9), pick(ty.Rand, 0, 0, 100, -2)
	for y, row := range ty.board {
		for x, cell := range row {
			if cell == 1 {
				items = append(items, fmt.Sprintf(layout, x+dx, y+dy))
			}
		}
	}
	ty.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

var styles = map[string]func(*typist) []string{
	"picture": func(ty *typist) []string {
		dead, alive := ty.symbols()
		return slices.Concat(ty.titles(), ty.size(), ty.rows(dead, alive, "", pick(ty.Rand, "", "", " "), pick(ty.Rand, "", " ")))
	},
	"picture with spaces for dead": func(ty *typist) []string {
		return slices.Concat(ty.titles(), ty.rows(" ", pick(ty.Rand, "#", "*", "O", "X", "@", "█"), "", "", ""))
	},
	"digits": func(ty *typist) []string {
		return slices.Concat(ty.titles(), ty.size(), ty.rows("0", "1", "", pick(ty.Rand, "", " ", ",", ";", "\t", ", "), ""))
	},
	"spreadsheet": func(ty *typist) []string {
		return slices.Concat(ty.titles(), ty.rows(pick(ty.Rand, "", " ", "."), pick(ty.Rand, "X", "x", "*", "#", "■", "1"), "", pick(ty.Rand, ",", ";", "\t"), ""))
	},
	"rows in brackets": func(ty *typist) []string {
		values := pick(ty.Rand, [2]string{"0", "1"}, [2]string{"False", "True"}, [2]string{"'.'", "'#'"}, [2]string{"0.", "1."})
		return slices.Concat(ty.titles(), ty.rows(values[0], values[1], "[", pick(ty.Rand, ", ", " "), "]"))
	},
	"matrix": func(ty *typist) []string {
		return []string{pick(ty.Rand, "", "A = ") + "[" + strings.Join(ty.rows("0", "1", "", pick(ty.Rand, ",", " "), ""), pick(ty.Rand, "; ", ";\n")) + "]"}
	},
	"object": func(ty *typist) []string {
		list := pick(ty.Rand, ty.rows("0", "1", "[", ",", "]"), ty.rows(".", "#", `"`, "", `"`), ty.pairs(`{"y": %[2]d, "x": %[1]d}`))
		return []string{`{"name": "[mine]",`, `"cells": [` + strings.Join(list, pick(ty.Rand, ",", ",\n")) + "],", `"steps": 3}`}
	},
	"pairs": func(ty *typist) []string {
		pairs := ty.pairs(pick(ty.Rand, "%d,%d", "%d %d", "%d;%d", "(%d, %d)", "[%d, %d]"))
		return slices.Concat(ty.titles(), pick(ty.Rand, nil, []string{"x,y"}, []string{fmt.Sprint(len(pairs))}), pairs)
	},
	"rows and columns": func(ty *typist) []string {
		return append([]string{pick(ty.Rand, "row,col", "Row,Column", "y,x")}, ty.pairs("%[2]d,%[1]d")...)
	},
	"list of pairs": func(ty *typist) []string {
		return []string{pick(ty.Rand, "", "cells = ") + "[" + strings.Join(ty.pairs(pick(ty.Rand, "[%d,%d]", "(%d, %d)", "{x: %d, y: %d}")), ", ") + "]"}
	},
	"PBM": func(ty *typist) []string {
		return append([]string{"P1", "# made up", fmt.Sprint(len(ty.board[0]), len(ty.board))}, ty.rows("0", "1", "", pick(ty.Rand, "", " "), "")...)
	},
	"RLE in prose": func(ty *typist) []string {
		quote := pick(ty.Rand, "", "> ", ">> ")
		header := fmt.Sprintf("%sx = %d, y = %d, rule = B3/S23", quote, len(ty.board[0]), len(ty.board))
		return slices.Concat(ty.titles(), []string{pick(ty.Rand, "Code: Select all", "See below."), header}, ty.rows("b", "o", quote, "", "$"), []string{quote + "!", "thanks for looking"})
	},
}

func randomBoard(random *rand.Rand) [][]uint8 {
	board, columns, density := make([][]uint8, 2+random.IntN(11)), pick(random, 2, 3, 4, 5, 10, 11, 70), pick(random, 0.1, 0.4, 0.9)
	for y := range board {
		board[y] = make([]uint8, columns)
		for x := range board[y] {
			if random.Float64() < density {
				board[y][x] = 1
			}
		}
	}
	// At least one cell is dead, and two are alive.
	for i, cell := range random.Perm(len(board) * columns)[:3] {
		board[cell/columns][cell%columns] = uint8(min(i, 1))
	}
	return board
}

// drawingOf is drawing for a board, worked out without the package.
func drawingOf(board [][]uint8) string {
	var box image.Rectangle
	for y, row := range board {
		for x, cell := range row {
			if cell == 1 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	var rows []string
	for _, row := range board[box.Min.Y:box.Max.Y] {
		rows = append(rows, strings.NewReplacer("\x00", ".", "\x01", "O").Replace(string(row[box.Min.X:box.Max.X])))
	}
	return strings.Join(rows, "/")
}

// meansSomethingElse reports whether a text is also, to the letter, a pattern in a style that comes first.
func meansSomethingElse(style string, p *format.Pattern) bool {
	switch style {
	case "pairs", "list of pairs": // two columns of only 0 and 1 are a board
		return p.Format != format.Coords && p.Rect.Dx() == 2
	}
	return false
}

func TestRandomStyles(t *testing.T) {
	const trials = 400
	for name, style := range styles {
		random, doubts, wrong := rand.New(rand.NewPCG(14, uint64(len(name)))), 0, 0
		for range trials {
			ty := &typist{Rand: random, board: randomBoard(random)}
			text := strings.Join(style(ty), "\n") + pick(random, "", "\n", "\n\n")
			text = pick(random, "", "\ufeff") + strings.ReplaceAll(text, "\n", pick(random, "\n", "\r\n", "\r"))
			if ty.alive != "" && random.IntN(2) == 0 {
				if p, err := format.Read(strings.NewReader(text)); err == nil {
					t.Errorf("%s: %q is read as %s, though neither symbol looks dead", name, text, describe(p))
				}
				continue
			}
			p, err := format.Decoder{Alive: ty.alive}.Decode(strings.NewReader(text))
			switch {
			case errors.As(err, new(*format.SyntaxError)) && strings.Contains(err.Error(), "--") && !errors.Is(err, format.ErrUnrecognized): // it names the way out
				doubts++
			case err != nil:
				wrong++
				t.Errorf("%s: %q: %v", name, text, err)
			case drawing(p.Universe) == drawingOf(ty.board) || meansSomethingElse(name, p):
			case slices.ContainsFunc(p.Warnings, func(w string) bool { return strings.Contains(w, "is read as a size") }):
				doubts++
			default:
				wrong++
				t.Errorf("%s: %q gives\n%s, not\n%s", name, text, drawing(p.Universe), drawingOf(ty.board))
			}
			if wrong > 7 {
				break
			}
		}
		if doubts > trials/20 {
			t.Errorf("%s: %d of %d texts are in doubt", name, doubts, trials)
		}
	}
}
