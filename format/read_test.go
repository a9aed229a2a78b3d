package format_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/life/life"
	"github.com/life/life/format"
)

const glider = ".O./..O/OOO"

// describe returns the format, rule, corner and cells of a pattern.
func describe(p *format.Pattern) string {
	box := p.Universe.Bounds()
	return fmt.Sprintf("%s %v %v,%v %s", p.Format, p.Universe.Rule(), box.X, box.Y, drawing(p.Universe))
}

// readings lists, for each description, texts that must give it.
var readings = map[string][]string{
	"rle B3/S23 0,0 " + glider: {
		"bo$2bo$3o!", "bo$2bo$3o", "x=3,y=3\nbo$2bo$3o!", "X = 3 Y = 3 Rule = Life, h = 1\nbob$2bo$03o", "x = 0, y = 0\n.A$2.A$3A!",
		"x = 1000000000, y = 1000000000000000000000, rule =\nbx$2bq$2yz!", "#P 5 5\n#R 2 -3\n#Ratio 1/2\nx = 3, y = 3\nbo$\n\n#C 2o\n2 bo$3\no! 2o\nbob",
		"#r 23/36\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", "x = 3, y = 3, rule = LifeSuper\nBpA$2DC$EGI!", "x = 3, y = 3, rule = StateInvestigator\n.A$2.A$3A!",
		"x\u00a0=\u00a03,\u00a0y\u00a0=\u00a03\n\u00a0bo$2bo$3o\n\x1a",
	},
	"rle B36/S23 0,0 O":                  {"#r 23/36\no!", "#R B36/S23\nx = 1, y = 1\no!", "#r23/36\no!", "x = 1, y = 1, rule = R1,C2,S2-3,B3,6, k = 2\no!"},
	"rle B3/S23 0,0 ":                    {"x = 0, y = 0, rule = B3/S23\n!", "x = 0, y = 0", "3b$!"},
	"rle B3/S23 -6,250000000000000000 O": {"#CXRLE Pos=-7,250000000000000000\nbo!", "#C first\n#CXRLE Gen=3 Pos = -6, 0\n250000000000000000$o!"},
	"rle B3/S23:T8,7 -1,-1 " + glider:    {"x = 3, y = 3, rule = B3/S23:T8,7\nbo$2bo$3o!"},
	"rle B3/S23:T8,7 -4,-3 " + glider:    {"x = 9, y = 3, rule = B3/S23:T8,7\nbo$2bo$3o!", "#r B3/S23:T8,7\nbo$2bo$3o!"},
	"rle B3/S23:T0,7 -50,-1 " + glider:   {"x = 100, y = 3, rule = B3/S23:T0,7\nbo$2bo$3o!"},
	"cells B3/S23 0,0 " + glider:         {"!\n.O\n..O\nOOO", " O\n  O\nOOO", ".*.\n..X\nooo\n", "  !a\n  .O\n  ..O\n  !b\n  OOO\t\n"},
	"cells B3/S23 0,1 O/./O":             {"!\n\nO\n\nO"},
	"dblife B3/S23 3,1 OOOOOOOOOO.O":     {"!\n5k10h@\n3.10O.O"},
	"life105 B3/S23 -1,-1 " + glider:     {"#Life 1.05\n#R 23/36\n#N\n#P -1 -1\n .*\n\n..O\n#P -1 1\n***", "#D no first line\n#P -1 -1\n.*\n..*\n***"},
	"life105 B234/S 0,0 O/./O":           {"#Life 1.05\n#R B234\n#P\n*\n.\n*"},
	"life106 B3/S23 -1,-1 " + glider:     {"#Life 1.06\n1 1\n  0\t-1\n+1 0\n-1 1\n0 1\n1 1"},
	"mc B3/S23 -4,-2 " + glider:          {"[M2]\n$.*$..*$***$", "[M2]\n#FRAMES 1 0 2^0\n*$\n#FRAME 0 1\n$.*.........$..*$***"},
	"mc B3/S23 0,1 " + glider:            {"[M2]\n.*$..*$***$\n\n4 0 0 0 1", "[M2]\n#R LifeHistory\n1 2 1 4 0\n1 0 0 3 0\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5"},
	"mc B3/S23 0,0 ":                     {"[M2] (empty)", "[M2]\n9 0 0 0 0"},
	"mcell B36/S23 0,0 " + glider:        {"#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L .A$2\n#L .aA$3B", "#MCell\n#GAME Rules table\n#GOLLY HighLife\n#RULE 1,0\n#L .A$2.A$3A"},
	"mcell B3/S23:P8,7 -1,-1 " + glider:  {"#MCell\n#BOARD 8x7\n#WRAP 0\n#L .A$2.A$3A"},
	"mcell B3/S23:T7,7 0,0 OO/OO":        {"#MCell\n#BOARD 7x7\n#WRAP 1\n#L 2A$2A"},
	"apgcode B3/S23 0,0 " + glider:       {"xq4_456", " xq4_456 \n"},
	"board B3/S23 0,0 ":                  {"[]", "[[]]", "[ [], [] ]"},
	"board B3/S23:P1,1 0,0 O":            {"[[1]]"},
	"csv B3/S23:P1,3 0,-1 O/./O":         {"1\n0\n1", "alive\n1\n0\n1", ",0\n0,1\n1,0\n2,1"},
	"csv B3/S23:P3,1 -1,0 O.O":           {"1,0,1", "101", ",0,1,2\n0,1,0,1"},
	"csv B3/S23:P2,2 -1,-1 .O/OO":        {"0,1\n1,1", ",0,1\n0,0,1\n1,1,1", "a,b\n0,1\n1,1", "id,a,b\n0,0,1\n1,1,1", "   0  1\n0  0  1\n1  1  1"},
	"csv B3/S23:P1,5 0,-2 O/./O/./O":     {"id,alive\n0,1\n1,0\n2,1\n3,0\n4,1", "id,alive\n5,1\n6,0\n7,1\n8,0\n9,1"},
	"board B3/S23:P3,4 -1,-2 " + glider: {
		"[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]", "[\n [ 0 , 1 , 0 ] ,\n [0, 0, 1,],[1,1,1],[0,0,0],\n];",
		"Example 1:\nInput:\nboard = [[0,1,0],[0,0,1],[1,1,1],[0,0,0]]\nOutput: [[0,0,0],[1,0,1],[0,1,1],[0,1,0]]",
		"x = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]], dtype=uint8)", "[[0. 1.\n  0.]\n [0. 0. 1.]\n [1. 1. 1.]\n [0. 0. 0.]]",
		"[[False  True False]\n [False False  True]\n [ True  True  True]\n [False False False]]",
		"// not [[1]]\nint[][] b = { // rows\n{0,1,0}, /* on */ {0,0,1}, # too\n{1,1,true}, {0,0,0}};",
		"const options = {steps: 1};\nconst b = [[0,1,0],[0,0,1],[1,1,1],[0,0,0]];", "[1] is the source\n[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
		"let b: [[u8; 3]; 4] = [[0,1,0],[0,0,1],[1,1,1],[0,0,0]];",
		`{"board": [["0","1","0"],["0","0","1"],["1","1","1"],["0","0","0"]], "steps": 3}`,
	},
	"csv B3/S23:P3,4 -1,-2 " + glider: {
		"0,1,0\n0,0,1\n1,1,1\n0,0,0", "010\n001\n111\n000", "0\t1\t0\n0\t0\t1\n1\t1\t1\n0\t0\t0", " 0  1 0\n 0  0 1\n 1  1 1\n 0  0 0",
		"0,0;1,0;0,0\n0;0;1\n1;1;1\n0;0;0", "sep=|\n0|1|0\n0|0|1\n1|1|1\n0|0|0", `"0","1","0"` + "\n\n0, 0, 1,\n,,\n1,1,TRUE\n0,0,0\n,,\n",
		"0.000000000000000000e+00 1.000000000000000000e+00 0.000000000000000000e+00\n0 0 1\n1 1 1\n0 0 0",
		"# saved today\nGlider,,\n,,\nleft,middle,right\n0,1,0\n0,0,1\n1,1,1\n0,0,0", "My board\n0 1 0\n0 0 1\n1 1 1\n0 0 0", "Generation 1\n010\n001\n111\n000",
		",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n3,0,0,0", "0,1,2\n0,1,0\n0,0,1\n1,1,1\n0,0,0", "\t0\t1\t2\n5\t0\t1\t0\n7\t0\t0\t1\n8\t1\t1\t1\n9\t0\t0\t0",
		"Unnamed: 0,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n3,0,0,0", "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n3  0  0  0",
		"y,a,b,c\n1,0,1,0\n2,0,0,1\n3,1,1,1\n4,0,0,0", `"","V1","V2","V3"` + "\nr1,0,1,0\nr2,0,0,1\nr3,1,1,1\nr4,0,0,0",
		"y,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n3,0,0,0", ",,,\n,0,1,0\n,0,0,1\n,1,1,1\n,0,0,0",
	},
}

func utf16Text(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// resavings are the ways in which editors, shells and forums change a file.
var resavings = map[string]func(string) string{
	"as it is":        func(s string) string { return s },
	"CRLF":            func(s string) string { return strings.ReplaceAll(s+"\n", "\n", "\r\n") },
	"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"trailing blanks": func(s string) string { return strings.ReplaceAll(s, "\n", " \n") + " \n\n" },
	"mark and blanks": func(s string) string { return "\ufeff\n \t\n" + s },
	"UTF-16LE":        func(s string) string { return utf16Text(strings.ReplaceAll(s, "\n", "\r\n"), binary.LittleEndian) },
	"UTF-16BE gzip":   func(s string) string { return gzipped(utf16Text(s, binary.BigEndian)) },
	"gzip members":    func(s string) string { return gzipped(s[:len(s)/2]) + gzipped(s[len(s)/2:]) },
	"forum":           func(s string) string { return "Look at this: [code]" + s + "[/code] 2 of them, bob" },
	"Markdown":        func(s string) string { return "# Found\n\nSee below.\n\n```text\n" + s + "\n```\nmore 3o" },
}

func TestReadings(t *testing.T) { checkReadings(t, readings) }

func checkReadings(t *testing.T, readings map[string][]string) {
	for want, texts := range readings {
	texts:
		for _, text := range texts {
			for _, how := range slices.Sorted(maps.Keys(resavings)) {
				resaved := resavings[how](text)
				for _, from := range []io.Reader{strings.NewReader(resaved), iotest.OneByteReader(strings.NewReader(resaved))} {
					if p, err := format.Read(from); err != nil {
						t.Errorf("%q, %s: %v", text, how, err)
						continue texts
					} else if got := describe(p); got != want {
						t.Errorf("%q, %s:\n got %s\nwant %s", text, how, got, want)
						continue texts
					}
				}
			}
		}
	}
}

var errSyntax = errors.New("stands for a *SyntaxError")

func TestRefusals(t *testing.T) {
	whole := gzipped("bo$2bo$3o!" + strings.Repeat("\nmore words", 20000))
	badSum := whole[:len(whole)-8] + "1234" + whole[len(whole)-4:]
	for kind, cases := range map[error]map[string]string{
		format.ErrUnrecognized: {
			"": "empty", " \n": "empty", "hello world": `"hello world"`, "#C a\n#C b": "only comments", "glider.rle": "glider.rle", "bob": "bob",
			"\x00\x01\x02": `\x00`, "20$": "--from", "x = 5": "needs x and y",
			".#.\n..#\n#?#": `line 3: not a pattern in any known format: "?" does not belong`, ".#x.\n.#..\n##..": `".#x." could be a title or a row`,
			"#.x.\n.#..\n..#.": "could be a comment or a row", "# a glider\n#####\n.#.\n..#\n###": "could be a comment or a row",
			".*.\n.*.\n0 0": `"0" does not belong`, ".#.\n..#\n###\nthe end": "the end",
		},
		errSyntax: {
			badSum: "gzip data is corrupt", whole[:len(whole)-3]: "gzip data is truncated", "\x1f\x8b": "gzip data is truncated",
			"x = 3, y = 3\nbo$\n2bB!":             "line 3: a cell has state 2",
			"x = 3, y = 3\nbo$\r\n2b?o!":          `line 3: "?" cannot`,
			"x = 3, y = 3\nbo$2bo$3":              "cut short",
			"x = 3, y = 3\n0o!":                   "count 0",
			"x = 3, y = 3 bo$2bo$3o!":             "line 1: the header gives y",
			"#C\n#r B9/S\nx = 1, y = 1\no!":       `line 2: invalid rule "B9/S"`,
			"#CXRLE Gen=-1\no!":                   "negative",
			"#CXRLE Pos=1\no!":                    "position",
			"x = 1, y = 1, rule = LifeHistory\nG": "stops at 6",
			"!\n.O\n.#":                           `line 3: "#" is not a cell`,
			"!\n.O\tO":                            "tab",
			"!\n.O3":                              "count 3",
			"#Life 1.06\n1 2\n3":                  "line 3: expected a column and a row",
			"#Life 1.05\n#P\n*\n#P\n*":            "line 4: expected a column and a row",
			"[M2]\n*$\n5 1 0 0 0":                 "node 1 has level 3",
			"[M2]\n*$\n4 2 0 0 0":                 "node 2, which is not yet defined",
			"[M2]\n........*$":                    "outside its leaf",
			"[M2]\n$$$$$$$$*":                     "outside its leaf",
			"[M2]\n*$\n4 1 0 0":                   "a level and four numbers",
			"[M2]\n1 0 2 0 0":                     "state 2",
			"#MCell\n#BOARD wide\n#L A":           "line 2: #BOARD",
			"#MCell\n#L 2o":                       `"o" is not a state`,
			"XOX\nOXO":                            `"X" or "O" is alive; say which with --alive`, "* o\no *": "--alive", "!\nXO": "--alive", "X,O\nO,O": "--alive", `[["X","O"]]`: "--alive",
			" 0\n  0\n000": "look dead", "3 4\n010\n001\n111": "size 3 by 4, but what follows has 3 rows and 3 columns", "5\n.O.\n..O": "size 5, but",
			"10 10\n0 1 0\n0 0 1": "size 10 by 10", "3\n4 5\n6 7": "does not count the 2 pairs", "4,5\n6,7\n8,9\n1.5,2": `line 4: expected a pair of whole numbers, not "1.5"`,
			"0,1\n2,1\n0,1": `row 2, column 1 holds "2"`, "NaN,5\n4,5\n6,7": "a damaged pair", "#N/A,5\n4,5\n6,7": "a damaged pair", "x,y\n4,five": `line 2: expected a pair`,
			"[(4,5),(6,7),(8,9)": "not closed", ".1x\n1x.\n111": "cannot tell whether",
			"x = 3, y = 3\nbo$2bo$3o\nthanks for looking": "words follow", "x = 3, y = 3\nbo$2bo$3o\nthanks for looking!": "words follow",
			`{"name": "nothing"}`: "holds no board", `{"rule": {"b": [3]}, "grid": [[1]]}`: "must be text", `{"grid": [[1]], "rule": "B9/S"}`: "invalid rule",
			"id,delta,start.1,start.2,stop.1,stop.2\n1,1,0,1,1,0": "more than one board", "id,delta,c0,c1,c2,c3,c4\n1,1,0,1,1,0,1": "5 cells make no square",
			"P1 2 2 0 1 1": "cut short in row 2", "P1 2 1 0 2": `column 2 holds "2"`, "P1 1 1 0 1": "goes on", "P4 9 1 a": "cut short", "\x89PNG\r\n": "PNG image is broken",
			npyFile("|u1", "False", "1, 2", "\x00\x02"): "row 1, column 2: 2 is neither", npyFile("|i1", "True", "2, 1, 2", "\x00\xff\x00\x00"): "board 2, row 1, column 1: -1",
			npyFile("|u1", "False", "2, 2", "\x00"): "cut short", npyFile("|u1", "False", "4,", "\x00"): "the shape", npyFile("|u1", "False", "1, 1", "\x00\x00"): "goes on",
			npyFile("|u1", "False", "0, 2, 2", ""): "no board",
			"xs4_3y":                               "cut short",
			"xs4_33\nxs4_33":                       "one code",
			"[[0,1],\n[1,2]]":                      `line 2: row 2, column 2 holds "2"`,
			"[[0,-1]]":                             `row 1, column 2 holds "-1"`,
			"[[01]]":                               `holds "01"`,
			"[[0,,1]]":                             "column 2 is empty",
			"[[0,1],[1]]":                          "row 2 has 1 cell, not 2",
			"[[0,1],[1,1]":                         "not closed after row 2",
			"[[0,1],[1,1":                          "row 2 is not closed",
			"[[0,1,[1,1]]":                         "unbalanced brackets: row 1",
			"[[0,1]]]":                             "one ] too many",
			"b = [[0,1]],[1,1]]":                   "close after row 1",
			"[[0,1]] and":                          `"and" follows`,
			"[0,1,0]":                              "list of rows",
			"[[0 1 ... 1]]":                        "abbreviated",
			"[[0 1]\n ...\n [1 1]]":                "row 2, column 1: the board is abbreviated",
			"0,1,0\n1,1":                           "line 2: ragged board: row 2 has 2 cells, not 3",
			"010\n120":                             `row 2, column 2 holds "2"`,
			"1,1\n10":                              `holds "10"`,
			"1,2\n0,1":                             `row 1, column 2 holds "2"`,
			",1,0,1\n0,0,1,1\n1,1,1,0":             "row 1, column 1 is empty",
			"#DIV/0!,1,0\n0,0,1":                   `row 1, column 1 holds "#DIV/0!"`,
			"0,1,0\n#N/A,0,1":                      `row 2, column 1 holds "#N/A"`,
			"about 0,1,0\n0,0,1":                   `holds "about 0"`,
			"?,1\n0,0":                             "line 1: cannot tell whether",
			"NaN\n1\n0":                            "cannot tell whether",
			"1,0;0,0":                              "cannot tell whether",
			"0,1,1\n1,0,1\n2,1,1":                  "if that column labels the rows",
			"0,1,1\n1,0,1\nTotal,1,2":              `holds "Total"`,
			"[" + strings.Repeat("[", 1_000_000):   "limit of two levels",
		},
		errors.ErrUnsupported: {
			"x = 1, y = 1, rule = JvN29\nB!":             `line 1: unsupported rule "JvN29"`,
			"[M2]\n#R JvN29\n1 0 9 0 0":                  "JvN29",
			"#MCell\n#GAME Vote for Life\n#RULE 46789\n": "Vote for Life",
			npyFile("|O", "False", "1, 1", ""):           "pickled", npyFile("<c16", "False", "1, 1", ""): "<c16",
			"ov_s100": "ov_s100",
			"yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "yl144",
		},
		life.ErrLimit: {
			"1000000000000000000000000000000o!":                   `count "1000000000000000000000000000000"`,
			"3000000000000000000b3000000000000000000bo!":          "3000000000000000000",
			"3000000000000000000$3000000000000000000$o!":          "3000000000000000000",
			"!\n99999999999999999999.O":                           "count",
			"#Life 1.06\n9000000000000000000 0":                   "coordinate",
			"#CXRLE Gen=" + strings.Repeat("9", 1e5) + "\n!":      "2^4096",
			"#CXRLE Gen=" + strings.Repeat("9", 1235) + "\n!":     "2^4096",
			npyFile("|u1", "False", "1000000000, 1000000000", ""): "1 GiB", npyFile("|u1", "True", "1000000000000000000, 0, 0", ""): "1 GiB",
			"P4 1000000000 1000000000 ": "1 GiB", "P1 1 1000000000000000000000 ": "1 GiB", "x,y\n5000000000000000000,1": "coordinate",
			deepMacrocell(10_000): "limit of 4100 levels",
		},
		life.ErrMemory:  {"999999999999o!": "memory limit"},
		life.ErrOffGrid: {"x = 0, y = 0, rule = B3/S23:T4,4\n5o!": "(2, -2)", "#CXRLE Pos=0,9\n#r Life:P4,4\no!": "(0, 9)"},
	} {
		for text, cause := range cases {
			_, err := format.Read(strings.NewReader(text))
			broken := errors.As(err, new(*format.SyntaxError))
			if wantBroken := errors.Is(kind, errSyntax) || errors.Is(kind, format.ErrUnrecognized); broken != wantBroken ||
				!errors.Is(kind, errSyntax) && !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
				t.Errorf("%.60q gives the error %v; want %q, of the kind %q", text, err, cause, kind)
			}
		}
	}
}

// deepMacrocell returns a diagonal line of 2^levels cells.
func deepMacrocell(levels int) string {
	var text strings.Builder
	text.WriteString("[M2]\n*$.*$..*$...*$....*$.....*$......*$.......*$\n")
	for level := 4; level <= levels; level++ {
		fmt.Fprintf(&text, "%d %d 0 0 %[2]d\n", level, level-3)
	}
	return text.String()
}

func TestReaderFailureIsPassedOn(t *testing.T) {
	failure := errors.New("the disk is on fire")
	for _, start := range []string{"", "x", "x = 3, y = 3\nbo$", "[[0,1],", gzipped("3o!")[:12]} {
		_, err := format.Read(io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)))
		if !errors.Is(err, failure) || errors.As(err, new(*format.SyntaxError)) {
			t.Errorf("after %q the error is %v", start, err)
		}
	}
}

func TestOptions(t *testing.T) {
	const board, torus = "[[0,1,0],[0,0,1],[1,1,1]]", "x = 3, y = 3, rule = Unheard-Of:T9,9\nbo$2bo$3o!"
	for _, c := range []struct {
		text, rule string
		infinite   bool
		want       string
	}{
		{board, "HighLife", false, "board B36/S23:P3,3 -1,-1"},
		{board, "HighLife:T9,9", false, "board B36/S23:T9,9 -1,-1"},
		{board, "Life", true, "board B3/S23 0,0"},
		{torus, "Seeds", false, "rle B2/S:T9,9 -1,-1"},
		{torus, "Seeds:S5", true, "rle B2/S 0,0"},
		{"x = 3, y = 3\nbo$2bo$3o!", "Life:T3,3", false, "rle B3/S23:T3,3 -1,-1"},
		{"x = 3, y = 3, rule = LifeHistory\nBA$2DC$3E!", "Seeds", false, "rle B2/S 0,0"},
		{".O\n..O\nOOO", "Life:T9,9", false, "cells B3/S23:T9,9 0,0"},
		{".O\n..O\nOOO", "Life:T3,3", false, "cells B3/S23:T3,3 -1,-1"},
	} {
		r := parseRule(t, c.rule)
		p, err := format.Decoder{Rule: &r, Infinite: c.infinite}.Decode(strings.NewReader(c.text))
		check(t, err)
		if got := describe(p); got != c.want+" "+glider {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWords(t *testing.T) {
	for _, text := range []string{
		"#N Café\n#O Zoë\n#C one\n#c   two\n#Three\no!",
		"#N Caf\xe9\n#O Zo\xeb\n#D one\n#C   two\n# Three\no!",
		"!Name: Café\n!Author: Zoë\n! one\n!   two\n!Three\nO",
		"#Life 1.05\n#D Name: Café\n#D Author: Zoë\n#D one\n#C    two\n#D Three\n*",
		"[M2]\n#N Café\n#O Zoë\n#C one\n#C   two\n#C Three\n*$",
	} {
		if p := read(t, text); p.Name != "Café" || p.Author != "Zoë" || !slices.Equal(p.Comments, []string{"one", "  two", "Three"}) {
			t.Errorf("%q gives %q by %q, with %q", text, p.Name, p.Author, p.Comments)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"0,1\n1,1":   "line 1: 0 and 1 are read as a row",
		"!important": "the pattern is empty", "x = 9, y = 9\nbo$2bo$3o": "the RLE has no ! at its end, and is 3 by 3", "x = 5, y = 5": "the RLE has no !",
		"x = 1, y = 1\no!\nand\nx = 2, y = 1\n2o!": "line 4: another pattern follows", "3o!\n2o$2o!": "line 2: another pattern", "a = [[1]]\nb = [[0]]": "line 2: another pattern",
		"9 9\n1 5\n2 5": "line 1: the first pair is greater", "1,0\n2,1\n0,2": "line 1: the rows are read as coordinates", "2\n010\n110": "line 1: 2 is read as the length of one side",
		`{"in": [[1]], "out": [[0]]}`: `line 1: the object has another list, "out"`, "Glider,,\n,,\n,X,\nX,,X": "line 2: this blank row is read as dead cells",
		"Rule: B36/S23\n.#\n##":     "line 1: the words around the cells are dropped; if B36/S23",
		"010\n110\n\n011\n101\n000": "line 3: the rows above and below", ".#\n\n#.\n\n##": "each empty line", "[code]3o![/code] or [code]2o![/code]": "the text has several blocks",
		"0,1,2\n1,1,1": "line 1: this line is read as the numbers of the columns",
		"#C kept\n#C " + strings.Repeat("long ", 1<<20) + "\n#C dropped\no!": "line 2: comments from here on are dropped",
	} {
		if p := read(t, text); len(p.Warnings) != 1 || !strings.HasPrefix(p.Warnings[0], want) || len(p.Comments) > 1 {
			t.Errorf("%.20q gives the warnings %q and %d comments", text, p.Warnings, len(p.Comments))
		}
	}
}

func TestLinesHaveNoLimit(t *testing.T) {
	const n = 300_000
	for _, text := range []string{
		strings.Repeat("b", n) + "o!", strings.Repeat(" ", n) + "O", strings.Repeat(".", n) + "O", strings.Repeat("0", n) + "1", strings.Repeat("0;", n) + "1",
		"[" + strings.Repeat(" ", n) + "[" + strings.Repeat("0, ", n) + "1]]", "xs1_" + strings.Repeat("0", n) + "1",
		"#MCell\n#L " + strings.Repeat(".", n) + "A", "#Life 1.05\n#P\n" + strings.Repeat(".", n) + "*",
	} {
		p, err := format.Decoder{Infinite: true}.Decode(strings.NewReader(text))
		if err != nil || p.Universe.Population().Int64() != 1 || !p.Universe.Alive(n, 0) {
			t.Errorf("%.20q: the one cell is not at (%d, 0); error: %v", text, n, err)
		}
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e[:min(len(e), len(p)&^7)]), nil }

func TestEndlessInputStopsAtALimit(t *testing.T) {
	for _, c := range []struct{ start, repeated string }{
		{"x = 0, y = 0\n", "o"}, {"[[", "1,"}, {"", "1,"}, {"!\n", "O\n"}, {"[M2]\n", "*$*\n"}, {"xs1_", "v"}, {"x = 1", "1"}, {"#MCell\n#L ", "A"},
		{"", ".#.\n"}, {"", "X, \n"}, {"", "[1,1,1]\n"}, {"P4 8000 100000\n", "a"}, {npyFile("|u1", "False", "10000, 10000", ""), "\x01"},
	} {
		text := io.MultiReader(strings.NewReader(c.start), endless(strings.Repeat(c.repeated, 4096)))
		if _, err := (format.Decoder{Memory: life.NewBudget(1 << 20)}).Decode(text); !errors.Is(err, life.ErrMemory) {
			t.Errorf("%q gives %v", c, err)
		}
	}
}

func TestGzipBomb(t *testing.T) {
	member := gzipped(strings.Repeat("bbbbbbb$", 1<<20)) // 8 MiB
	large := read(t, gzipped("o")+strings.Repeat(member, 3)+gzipped("o!"))
	if got, want := points(large.Universe), []image.Point{{0, 0}, {0, 3 << 20}}; !slices.Equal(got, want) {
		t.Errorf("a stream below the limit gives %v, want %v", got, want)
	}
	for _, start := range []string{"o", "o!"} {
		_, err := format.Read(strings.NewReader(gzipped(start) + strings.Repeat(member, 129)))
		if !errors.Is(err, life.ErrLimit) || !strings.Contains(err.Error(), "1 GiB") {
			t.Errorf("after %q: %v", start, err)
		}
	}
}
