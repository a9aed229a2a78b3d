package format_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/rule"
)

const blinkRule = "@RULE Blink\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001\n"

var withMarks = format.Decoder{Rules: &rule.Loader{Marks: true}}

func statesOf(u *life.Universe) reference.States { return maps.Collect(u.States(cells.Everywhere)) }

func decode(t *testing.T, d format.Decoder, text string) *life.Universe {
	t.Helper()
	p, err := d.Decode(strings.NewReader(text))
	check(t, err)
	return p.Universe
}

// scatterStates fills a third of a box with state 1, and a third with any state.
func scatterStates(t *testing.T, r rule.Rule, random *rand.Rand, box image.Rectangle) *life.Universe {
	u := life.New(r)
	for i := range box.Dx() * box.Dy() {
		state := [3]int{0, 1, random.IntN(r.States())}[random.IntN(3)]
		check(t, u.SetState(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx(), uint8(state)))
	}
	return u
}

func TestStatesSurviveWriting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	l := rule.Loader{Marks: true, Files: map[string]string{"Blink.rule": blinkRule + "@COLORS\n1 1 2 3"}}
	for _, spelling := range []string{"/2/3", "23/3/256", "Bugs", "R2,C30,S3,B4,N#", "LifeSuper", "WireWorld", "Blink"} {
		r, err := l.Parse(spelling)
		check(t, err)
		u := scatterStates(t, r, random, image.Rect(-70, 3, 75, 80))
		check(t, errors.Join(u.SetState(5000, -3000, uint8(r.States()-1)), u.SetGeneration(u.Population())))
		for _, f := range []format.Format{format.RLE, format.Macrocell} {
			back := decode(t, withMarks, write(t, &format.Pattern{Universe: u}, f))
			if back.Rule() != r || back.Generation().Cmp(u.Generation()) != 0 || !maps.Equal(statesOf(back), statesOf(u)) {
				t.Errorf("%s does not keep a pattern of %v", f, r)
			}
		}

		r, err = l.Parse(spelling + ":P70,20")
		check(t, err)
		u = scatterStates(t, r, random, image.Rect(-33, -9, 35, 9))
		for _, f := range []format.Format{format.NPY, format.Board, format.CSV} {
			back := decode(t, format.Decoder{Rule: new(onPlane(r))}, write(t, &format.Pattern{Universe: u}, f))
			if back.Rule() != r || !maps.Equal(statesOf(back), statesOf(u)) {
				t.Errorf("%s does not keep a pattern of %v", f, r)
			}
		}
	}
}

func TestSpellingOfStates(t *testing.T) {
	const rle = "x = 8, y = 3, rule = 23/3/256\n.A2X3pAyO2$B!\n"
	want := reference.States{{1, 0}: 1, {2, 0}: 24, {3, 0}: 24, {4, 0}: 25, {5, 0}: 25, {6, 0}: 25, {7, 0}: 255, {0, 2}: 2}
	p := read(t, rle)
	if got := statesOf(p.Universe); !maps.Equal(got, want) || write(t, p, format.RLE) != rle {
		t.Errorf("read as %v, and written as %s", got, write(t, p, format.RLE))
	}
	mcell := read(t, "#MCell 4.20\n#GAME Generations\n#RULE 23/3/50\n#L BaAbAbBjX").Universe
	if got := statesOf(mcell); !maps.Equal(got, reference.States{{0, 0}: 2, {1, 0}: 25, {2, 0}: 49, {3, 0}: 1, {4, 0}: 1}) {
		t.Errorf("MCell gives %v", got)
	}
}

func TestFormatsWithoutStatesRefuseByName(t *testing.T) {
	p := read(t, "x = 1, y = 1, rule = 345/2/4\nA!")
	for _, f := range []format.Format{format.Cells, format.PBM, format.Life105, format.Life106, format.Coords} {
		var out bytes.Buffer
		if err := format.Write(&out, p, f); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), "345/2/4") || out.Len() > 0 {
			t.Errorf("%s: error %v, and %q written", f, err, &out)
		}
	}
}

func TestStatesThatTheRuleLacks(t *testing.T) {
	for _, text := range []string{
		"x = 1, y = 1, rule = /2/3\nC!", "x = 1, y = 1, rule = WireWorld\nD!", "x = 1, y = 1, rule = Blink\nC!\n" + blinkRule,
		"x = 1, y = 1, rule = Bugs\nB!", "[M2]\n#R /2/3\n1 0 0 0 3\n", "x = 1, y = 1, rule = 23/3/256\nyP!",
	} {
		if _, err := format.Read(strings.NewReader(text)); !errors.As(err, new(*format.SyntaxError)) || !strings.Contains(err.Error(), "has state") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestMarksAreKeptWhenAskedForOrWhenTheyAct(t *testing.T) {
	for _, c := range []struct {
		rule, body string
		decoder    format.Decoder
		want       string
		population int64
	}{
		{"LifeHistory", "ABCDE", format.Decoder{}, "B3/S23", 3},
		{"LifeHistory", "ABCDE", withMarks, "LifeHistory", 5},
		{"LifeHistory:T9,9", "ABF", format.Decoder{}, "LifeHistory:T9,9", 3},
		{"LifeHistory", "ABF", format.Decoder{Rule: new(parseRule(t, "Life:P9,9"))}, "LifeHistory:P9,9", 3},
		{"B36/S23Super", "GHpA", format.Decoder{}, "B36/S23", 2},
		{"LifeInvestigator", "A.A", format.Decoder{}, "B3/S23", 2},
		{"LifeInvestigator", "AB", format.Decoder{}, "LifeInvestigator", 2},
	} {
		u := decode(t, c.decoder, fmt.Sprintf("x = 5, y = 1, rule = %s\n%s!", c.rule, c.body))
		if u.Rule().String() != c.want || u.Population().Int64() != c.population {
			t.Errorf("%s under %s is %v; want %d cells under %s", c.body, c.rule, u, c.population, c.want)
		}
	}
	_, err := format.Decoder{Rule: new(parseRule(t, "HighLife"))}.Decode(strings.NewReader("x = 2, y = 1, rule = LifeHistory\nAF!"))
	if !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a boundary cell under HighLife: %v", err)
	}
}

func TestEmbeddedRules(t *testing.T) {
	const pattern = "#N Lamp\nx = 1, y = 1, rule = Blink\nB!\n"
	described := strings.Replace(blinkRule, "@TABLE\n", "Try this:\nx = 1, y = 1, rule = Blink\nA!\n@TABLE\n#C W E C'\n", 1)
	all := readAll(t, format.Decoder{}, pattern+"\n"+described+pattern+blinkRule+pattern)
	for _, p := range all {
		if check(t, p.Universe.Advance(t.Context(), 1)); p.Universe.State(0, 0) != 1 || p.Name != "Lamp" || len(all) != 3 {
			t.Errorf("%q, one of %d, is %v", p.Name, len(all), p.Universe)
		}
	}
	for text, want := range map[string]string{
		pattern + strings.Replace(blinkRule, "2001", "2003", 1):   "line 10: there is no state 3",
		pattern + strings.Replace(blinkRule, "Blink", "Other", 1): `line 2: unsupported rule "Blink"`,
	} {
		if _, err := format.Read(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func zipped(t testing.TB, namesAndTexts ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		member, err := w.Create(namesAndTexts[i])
		check(t, err)
		_, err = member.Write([]byte(namesAndTexts[i+1]))
		check(t, err)
	}
	check(t, w.Close())
	return packed.String()
}

func TestZips(t *testing.T) {
	text := zipped(t, "README", "Two lamps.", "__MACOSX/._a.rle", "junk", "a/one.rle", "x = 1, y = 1, rule = Blink\nA!",
		"init.lua", "local g", "../two", "x = 1, y = 1, rule = Blink\nB!", "rules/Blink.rule", blinkRule, "a/Blink.rule", blinkRule)
	if all := readAll(t, format.Decoder{}, text); len(all) != 2 || all[0].Universe.State(0, 0) != 1 || all[1].Universe.State(0, 0) != 2 {
		t.Errorf("got %v", all)
	}
	if p := read(t, text); len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "a/one.rle") {
		t.Errorf("the warnings are %q", p.Warnings)
	}

	claiming := func(name string, size uint64) string {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		member, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size, CompressedSize64: 3, CRC32: 1})
		check(t, err)
		_, err = member.Write([]byte("3o!"))
		check(t, errors.Join(err, w.Close()))
		return packed.String()
	}
	for want, text := range map[string]string{
		"limit of 1 GiB":               claiming("a.rle", 1<<30+1),
		"limit of 32 MiB":              claiming("A.rule", 32<<20+1),
		"damaged (zip: checksum error": claiming("a.rle", 3),
		"damaged (zip: not a valid":    text[:len(text)-9],
		"no pattern file":              zipped(t, "a.lua", "local g"),
		"spreadsheet":                  zipped(t, "[Content_Types].xml", ""),
		"two different rule files":     zipped(t, "a/Blink.rule", blinkRule, "b/Blink.rule", blinkRule+"1011"),
		"inside another":               zipped(t, "inner", text),
		`"a.rle" in the zip: line 1`:   zipped(t, "a.rle", "x = 1, y = 1, rule = Gone\nA!"),
	} {
		if _, err := format.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// TestRandomFamiliesAgreeWithGolly covers what bgolly 3.3 can judge, through the files that we write.
func TestRandomFamiliesAgreeWithGolly(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	grids := strings.Fields(`: :P21,18 :T70,17 :T21+5,18 :K20*,17 :K21,18*+1 :C21,18 :S19 :T0,17`)
	compare := func(spelling, file string) {
		t.Run(spelling, func(t *testing.T) {
			dir := t.TempDir()
			check(t, os.WriteFile(filepath.Join(dir, "Random.rule"), []byte(file), 0o600))
			r, err := rule.Loader{Marks: true, Dirs: []string{dir}}.Parse(spelling)
			check(t, err)
			u := scatterStates(t, r, random, image.Rect(-8, -8, 9, 9))
			f := format.RLE
			if judgeOf(r) != largerThanLife && random.IntN(2) == 0 {
				f = format.Macrocell
			}
			name := filepath.Join(dir, "pattern")
			check(t, os.WriteFile(name, []byte(write(t, &format.Pattern{Universe: u}, f)), 0o600))
			want := reference.AdvanceStates(r, statesOf(u), 0, 6)
			if check(t, u.Advance(t.Context(), 6)); !maps.Equal(statesOf(u), want) {
				t.Errorf("the reference differs from\n%v", u)
			}
			checkWithGolly(t, judgeOf(r), name, u)
		})
	}
	for _, grid := range grids {
		states := []int{3, 4, 9, 30, 256}[random.IntN(5)]
		for _, suffix := range []string{"", "H", "V"} {
			compare(fmt.Sprintf("%s/2%s/%d%s%s", someOf(random, "01234"), someOf(random, "134"), states, suffix, grid), "")
		}
		compare(fmt.Sprintf("2-a3%s/2%s3/%d%s", someOf(random, "aceijk"), someOf(random, "aceik"), states, grid), "")
		for _, entries := range []int{32, 128, 512} {
			compare(fmt.Sprintf("MAPA%s/%d%s", randomMap(entries)(random)[len("MAPA"):], states, grid), "")
		}
		compare("LifeHistory"+grid, "")
	}
	for i, kind := range reference.TableKinds() {
		compare("Random"+grids[i%len(grids)], reference.RandomTable(random, kind).File("Random"))
	}
	for i := range 27 {
		reach := 2 + random.IntN(5)
		low := reach * reach / 2
		compare(fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,N%c%s", reach, []int{0, 3, 40}[i/9], random.IntN(2),
			low, low+random.IntN(4*low), low+1, low+1+random.IntN(3*low), "MNC"[i%3], grids[i/3%3]), "")
	}
}

func TestMCellMarksAreNotLiveCells(t *testing.T) {
	const head = "#MCell 4.00\n#GOLLY LifeHistory\n#L "
	for body, rle := range map[string]string{"ABCDE": "ABCDE", "ABF": "ABF", "BG": "BA"} {
		got, want := decode(t, format.Decoder{}, head+body), decode(t, format.Decoder{}, "x = 5, y = 1, rule = LifeHistory\n"+rle+"!")
		if got.Rule() != want.Rule() || !got.Equal(want) {
			t.Errorf("%s is %v, want %v", body, got, want)
		}
	}
}

func TestStatesAreNotTakenForSizesOrLabels(t *testing.T) {
	d := format.Decoder{Rule: new(parseRule(t, "/2/9"))}
	for _, text := range []string{
		"0,1,2,3\n3,3,0,0\n", "1,2,3\n1,1,0\n", "2,2\n1,1\n0,1\n", "2\n3\n1\n",
		"1,1,1\n2,1,0\n3,0,0\n", "0,1,1\n1,0,0\n2,0,1\n3,1,1\n4,0,0\n5,1,0\n",
	} {
		if got := write(t, &format.Pattern{Universe: decode(t, d, text)}, format.CSV); got != text {
			t.Errorf("%q is read as %q", text, got)
		}
	}
	if u := decode(t, format.Decoder{Rule: new(parseRule(t, "/2/3"))}, "0,1,2,3\n2,1,0,0\n"); u.Rule().String() != "/2/3:P4,1" {
		t.Errorf("a header with a number that is no state gives %v", u)
	}
	for _, text := range []string{"[[0,2],[7,0],[3,3]]", "0,2\n7,0\n3,3\n"} {
		if _, err := d.Decode(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), "--from board") {
			t.Errorf("%q gives the error %v", text, err)
		}
		if u := decode(t, format.Decoder{Rule: d.Rule, From: format.Board}, text); u.State(-1, 0) != 7 {
			t.Errorf("%q as a board is %v", text, u)
		}
	}
}
