package format_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/life/life"
	"github.com/life/life/format"
	"github.com/life/life/internal/check/reference"
	"github.com/life/life/internal/check/testenv"
	"github.com/life/life/rule"
)

// Golly's algorithms.
const (
	quickLife      = "QuickLife"
	hashLife       = "HashLife"
	ruleLoader     = "RuleLoader"
	generations    = "Generations"
	largerThanLife = "Larger than Life"
)

func readFile(name string) (*format.Pattern, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return format.Read(file)
}

func tempFile(t *testing.T, text string) string {
	name := filepath.Join(t.TempDir(), "pattern")
	check(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

// checkWithGolly has bgolly take a file to the generation of u, and compares the cells.
// Its hashing algorithms save the position and the generation too; the others do not.
func checkWithGolly(t *testing.T, algorithm, file string, u *life.Universe) {
	t.Helper()
	placed := algorithm != quickLife && algorithm != largerThanLife
	saved := filepath.Join(t.TempDir(), map[bool]string{true: "saved.mc", false: "saved.rle"}[placed])
	output, err := exec.CommandContext(t.Context(), testenv.Need(t, "bgolly"), "-q", "-q", "-a", algorithm, "-s", "/usr/share/golly/Rules/",
		"-m", u.Generation().String(), "-o", saved, file).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly: %v\n%s", err, output)
	}
	theirs, err := readFile(saved)
	check(t, err)
	if placed {
		checkSame(t, u, theirs.Universe)
	} else if !atOrigin(t, u).Equal(atOrigin(t, theirs.Universe)) {
		t.Fatalf("under %v we have\n%s\nand bgolly has\n%s", u.Rule(), drawing(u), drawing(theirs.Universe))
	}
}

// judgeOf returns the algorithm that can run a rule and tells the most.
func judgeOf(r rule.Rule) string {
	if flashes := r.Next(0) && !r.Next(511); flashes {
		return quickLife
	}
	return hashLife
}

func TestGollyCollection(t *testing.T) {
	dir := testenv.GollyPatterns(t)
	namesCause := regexp.MustCompile(`^line \d+: unsupported (rule ".+"|format: this is a (zip archive|Lua script)).*$`)
	var agreed, refused atomic.Int64
	t.Cleanup(func() { t.Logf("%d files agree with bgolly, and %d are refused", agreed.Load(), refused.Load()) })
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(dir, name)
			p, err := readFile(file)
			if err != nil {
				// Golly itself says which files are ours: those that its two-state algorithm loads.
				ours := filepath.Ext(name) != ".zip" && filepath.Ext(name) != ".lua" &&
					exec.Command(testenv.Need(t, "bgolly"), "-q", "-q", "-a", hashLife, "-m", "0", file).Run() == nil
				if ours || !errors.Is(err, errors.ErrUnsupported) || !namesCause.MatchString(err.Error()) {
					t.Fatalf("refused: %v", err)
				}
				refused.Add(1)
				return
			}
			algorithm := judgeOf(p.Universe.Rule())
			text, err := os.ReadFile(file)
			check(t, err)
			if strings.Contains(string(text), "rule = LifeHistory") {
				algorithm = ruleLoader
			} else if strings.HasPrefix(name, "Larger-than-Life") {
				algorithm = largerThanLife
			}
			check(t, p.Universe.Advance(t.Context(), 100))
			checkWithGolly(t, algorithm, file, p.Universe)
			p.Universe.Release()
			agreed.Add(1)
		})
		return nil
	}))
}

func TestGollyReadsWhatWeWrite(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 12 {
		p := randomPattern(t, random)
		p.Comments = append(p.Comments, strings.Repeat("a long comment ", 3000))
		for _, f := range []format.Format{format.RLE, format.Macrocell} {
			checkWithGolly(t, hashLife, tempFile(t, write(t, p, f)), p.Universe)
		}
	}
	far := read(t, "#CXRLE Pos=-123456789012345678901234567890,77 Gen=98765432109876543210987654321\nbo$2bo$3o!")
	checkWithGolly(t, hashLife, tempFile(t, write(t, far, format.Macrocell)), far.Universe)
}

// A family makes random rules in one notation.
type family struct {
	name      string
	algorithm string // that knows the notation, if QuickLife and HashLife do not
	spell     func(*rand.Rand) string
}

func someOf(random *rand.Rand, characters string) (some string) {
	for _, c := range characters {
		if random.IntN(5) < 2 {
			some += string(c)
		}
	}
	return some
}

func totalistic(birth, counts, suffix string) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		return birth + someOf(r, counts[1:]) + "/S" + someOf(r, counts[:len(counts)-1]) + suffix
	}
}

// isotropic takes the letters of each count from 1 up.
func isotropic(suffix string, letters ...string) func(*rand.Rand) string {
	half := func(r *rand.Rand) (s string) {
		for i, all := range letters {
			if some := someOf(r, all); some != "" {
				s += fmt.Sprint(i+1, []string{"", "-"}[r.IntN(2)], some)
			}
		}
		return s
	}
	return func(r *rand.Rand) string { return "B" + half(r) + "/S" + half(r) + suffix }
}

func randomMap(entries int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		table := make([]byte, entries/8)
		for i := range table {
			table[i] = byte(r.Uint32())
		}
		return "MAP" + base64.StdEncoding.EncodeToString(table)
	}
}

var families = []family{
	{"Moore", "", totalistic("B", "012345678", "")},
	{"B0 without S8", "", totalistic("B0", "012345678", "")},
	{"B0 with S8", "", totalistic("B0", "012345678", "8")},
	{"hexagonal", "", totalistic("B2", "0123456", "H")},
	{"von Neumann", "", totalistic("B", "01234", "V")},
	{"Hensel", "", isotropic("", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce")},
	{"hexagonal letters", noJudge, isotropic("H", "", "omp", "omp", "omp")},
	{"MAP", "", randomMap(512)},
	{"hexagonal MAP", "", randomMap(128)},
	{"von Neumann MAP", "", randomMap(32)},
	{"Wolfram", "", func(r *rand.Rand) string { return fmt.Sprint("W", 2*r.IntN(128)) }},
	{"Generations", generations, func(r *rand.Rand) string { return someOf(r, "012345678") + "/3" + someOf(r, "245678") + "/2" }},
	{"Larger than Life", largerThanLife, func(r *rand.Rand) string {
		s, b := r.IntN(3), 1+r.IntN(2)
		return fmt.Sprintf("R1,C0,M%d,S%d..%d,B%d..%d,N%c", r.IntN(2), s, s+r.IntN(3), b, b+r.IntN(2), "MN"[r.IntN(2)])
	}},
}

// noJudge marks a notation that Golly does not read.
const noJudge = "none"

func TestRandomRulesOnEveryGrid(t *testing.T) {
	grids := strings.Fields(`: :P21,18 :T70,17 :T21+5,18 :T20,19-2 :K20*,17 :K21,18* :K20*+1,17 :K21,18*+1 :C21,18 :S19 :T0,17 :T17,0 :P0,17 :P18,0`)
	for i, family := range families {
		for j, grid := range grids {
			random := rand.New(rand.NewPCG(uint64(i), uint64(j)))
			spelling := family.spell(random) + strings.TrimSuffix(grid, ":")
			t.Run(family.name+grid, func(t *testing.T) {
				t.Parallel()
				t.Log(spelling)
				checkRule(t, family, spelling, random)
			})
		}
	}
}

func checkRule(t *testing.T, family family, spelling string, random *rand.Rand) {
	r := parseRule(t, spelling)
	if parseRule(t, r.String()) != r {
		t.Fatalf("%v does not read back", r)
	}
	u := life.New(r)
	width, height := r.Grid().Size()
	size := image.Pt(max(width, 17), max(height, 17))
	scatter(t, u, random, image.Rectangle{Max: size}.Sub(size.Div(2)), 0.4)
	start, steps := random.IntN(2), 20+random.IntN(2)
	check(t, u.SetGeneration(big.NewInt(int64(start))))
	ours := write(t, &format.Pattern{Universe: u}, format.RLE)

	live := map[image.Point]struct{}{}
	for _, p := range points(u) {
		live[p] = struct{}{}
	}
	want := life.New(r)
	for p := range reference.Advance(r, live, start, steps) {
		check(t, want.Set(p.X, p.Y, true))
	}
	check(t, want.SetGeneration(big.NewInt(int64(start+steps))))
	check(t, u.Advance(t.Context(), int64(steps)))
	checkSame(t, u, want)

	if family.algorithm == noJudge {
		return
	}
	checkWithGolly(t, judgeOf(r), tempFile(t, ours), u)
	algorithm := family.algorithm
	if algorithm == "" {
		algorithm = judgeOf(r)
	}
	// Golly's Larger than Life has only the plane, and plain finite planes and tori.
	if algorithm != largerThanLife || !strings.ContainsAny(r.Grid().String(), "KCS+-") && (width == 0) == (height == 0) {
		checkWithGolly(t, algorithm, tempFile(t, strings.Replace(ours, r.String(), spelling, 1)), u)
	}
}
